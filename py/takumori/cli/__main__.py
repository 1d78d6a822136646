import sys

from takumori.cli import main

sys.exit(main())
