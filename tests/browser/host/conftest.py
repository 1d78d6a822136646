"""Here the site carries a probe in place of the app, so that these tests are about the host alone."""

import pytest

from browser.host.probing import build_probe


@pytest.fixture(scope="package")
def site(tmp_path_factory):
    return build_probe(tmp_path_factory.mktemp("probe"))


@pytest.fixture(scope="package")
def installed_phone(install, site):
    with install(site) as phone:
        yield phone
