"""Odds against icepool on CPython, and rolls against bcdice-js in the same browser."""

import statistics
import subprocess
import sys

from bench.kit import Figure, tap_time
from browser.phone import TESTS
from takumori_site.tools import bundle, node_modules

# Each runs once in a process of its own, after its imports, so that nothing is cached.
_FIRST_CALL = (
    "import time; {imports}; start = time.perf_counter(); {work}; print(time.perf_counter() - start)"
)
_OUR_IMPORTS = (
    "import takumori, takumori.dice.language, takumori.dice.odds, takumori.dice.weights, takumori.engine.registry,"
    "takumori.games.cthulhufica.check, takumori.games.cthulhufica.check_odds"
)


def _icepool_dx(dice, critical, target):
    """Rerolled just deeply enough for this target to be exact."""
    again = f"{{face: 10 + Again for face in range({critical}, 11)}}"
    return f"d10.map({again}, again_depth={target // 10}).highest({dice}).probability('>=', {target})"


_ODDS = [
    ("100d6>=380", "(100 @ d6).probability('>=', 380)", 1),
    ("20d10kh5>=45", "d10.highest(20, 5).probability('>=', 45)", 1),
    ("15dx7>=40", _icepool_dx(15, 7, 40), 0.1),
    ("40dx3>=200", _icepool_dx(40, 3, 200), 0.1),
]
_ROLLS = [
    ("3d6+4", "DiceBot", None),
    ("15dx7+4", "DoubleCross", "cthulhufica"),
    ("CCB<=60", "Cthulhu", "coc6"),
]
_BUTTONS = [
    (None, "50d10>=280"),
    (None, "50d10kh10>=90"),
    (None, "50d6kh25>=120"),
    (None, "50d100>=2500"),
    ("cthulhufica", "50dx2+9>=300"),
    ("coc6", "CCB<=60"),
    ("sengensho", "50SGSU+7>=180"),
    ("howling", "50HW>25"),
]

# A browser's clock is coarse, so each sample is a batch.
_BATCHES = """([work, batch]) => Array.from({ length: 15 }, () => {
    const start = performance.now();
    for (let i = 0; i < batch; i++) works[work]();
    return (performance.now() - start) / batch;
})"""
_IN_PYTHON = """async (source) => { (globalThis.works ??= {}).ours = (await takumoriInterpreter).runPython(source); }"""
_UNCACHED_CHANCE = """
from takumori.dice.language import parse
from takumori.dice.odds import percent
from takumori.games.howling.check import successes_of
from takumori.engine.registry import notation_of
lambda: successes_of.cache_clear() or percent(parse({command!r}, notation_of({game!r})).odds().success)
"""


def _first_call(imports, work):
    program = _FIRST_CALL.format(imports=imports, work=work)
    return 1000 * statistics.median(
        float(subprocess.check_output([sys.executable, "-c", program])) for _ in range(7)
    )


def _bcdice(bench):
    entry, library = bench.folder() / "entry.cjs", (node_modules(TESTS) / "bcdice/lib").as_posix()
    lines = [f'const loader = new (require("{library}/loader/loader.js").default)(), systems = {{}};']
    for system in ("Cthulhu", "DoubleCross"):
        texts = f'JSON.stringify(require("{library}/bcdice/i18n/{system}.ja_jp.json"))'
        lines.append(f'require("{library}/internal").I18n.$load_translation({texts});')
    for _, system, _ in _ROLLS:
        lines.append(f'require("{library}/bcdice/game_system/{system}.js");')
        lines.append(f'systems.{system} = loader.getGameSystemClass("{system}");')
    lines.append("globalThis.bcdice = (system, command) => systems[system].eval(command).text;")
    entry.write_text("\n".join(lines))
    return bundle(entry, "--platform=browser").decode()


def measure(bench):
    for command, theirs, ratio in _ODDS:
        ours = _first_call(_OUR_IMPORTS, f"takumori.odds({command!r}, 'cthulhufica').success")
        peer = _first_call("from icepool import Again, d6, d10", theirs)
        yield Figure(
            f"First odds of {command}: {ours:.2f} ms, icepool {peer:.2f} ms", ours / peer, "×", ratio
        )

    page = bench.phone.open()

    def median(work, batch):
        return statistics.median(page.evaluate(_BATCHES, [work, batch]))

    page.evaluate(_bcdice(bench) + ";0")
    for command, system, game in _ROLLS:
        page.evaluate(_IN_PYTHON, f"import takumori\nlambda: takumori.roll({command!r}, {game!r}).text")
        assert "＞" in page.evaluate("([s, c]) => (works.theirs = () => bcdice(s, c))()", [system, command])
        ours, peer = median("ours", 100), median("theirs", 100)
        yield Figure(
            f"Roll {command} in the browser: {ours:.2f} ms, bcdice-js {peer:.2f} ms", ours / peer, "×", 1
        )

    for game, command in _BUTTONS:
        page.evaluate(_IN_PYTHON, _UNCACHED_CHANCE.format(command=command, game=game))
        yield Figure(f"Uncached odds on a button in the browser, {command}", median("ours", 2), "ms", 16)

    page.get_by_test_id("command").fill("15dx7+4>=30")
    yield Figure("Tap on Roll to painted result", tap_time(page, page.get_by_test_id("roll")), "ms", 50)
