"""What the start does to Pyodide and PyScript. An upgrade that breaks a patch should fail here."""

_WATCH = """
window.seen = [];
const { fetch: realFetch } = window, { open } = indexedDB, { instantiateStreaming } = WebAssembly;
window.fetch = (address, options) => (seen.push(String(address)), realFetch(address, options));
indexedDB.open = (name, ...rest) => (seen.push(`database ${name}`), open.call(indexedDB, name, ...rest));
const originals = [fetch, indexedDB, instantiateStreaming];
window.restored = () => [fetch, indexedDB, WebAssembly.instantiateStreaming].map((now, n) => now === originals[n]);
"""


def watched_start(phone):
    page = phone.context.new_page()
    page.add_init_script(_WATCH)
    page.goto(phone.host.url)
    return phone.ready(page)


def test_the_webassembly_is_fetched_once_and_the_browser_is_left_as_it_was(phone):
    page = watched_start(phone)
    assert sum(address.endswith(".wasm") for address in page.evaluate("seen")) == 1
    assert page.evaluate("restored()") == [True] * 3


def test_pyscript_opens_no_database(phone):
    seen = watched_start(phone).evaluate("seen")
    assert [name for name in seen if name.startswith("database") and "takumori" not in name] == []


def test_a_restart_uses_the_snapshot_and_installs_nothing(phone):
    page = watched_start(phone)
    assert page.get_attribute("html", "data-ready") == "snapshot"
    assert [address for address in page.evaluate("seen") if address.endswith(".bin")] == []


def test_files_that_were_put_in_place_directly_behave_as_files(phone):
    page = phone.open()
    size, read, after = page.evaluate("""async () => {
        const { FS } = await takumoriInterpreter, path = "/lib/python3.14/csv.pyc";
        const before = [FS.stat(path).size, FS.readFile(path).length];
        FS.writeFile(path, "!", { flags: "a" });
        return [...before, FS.readFile(path).length];
    }""")
    assert 0 < size == read == after - 1


def test_pyscript_evaluates_no_code(phone):
    watched_start(phone)
    assert [problem for problem in phone.problems if "CSP" in problem] == []
