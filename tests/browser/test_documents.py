"""Web pages, Word files and PDFs, from the clipboard or the file picker to the preview's text."""

import pytest
from playwright.sync_api import expect

from browser.phone import overflows, violations
from support.files import Run, column, docx, paragraph, pdf
from support.tapper import Tapper

TYPED = "書きかけのメモ"
WALK = "探索者たちは霧の深い坂道をゆっくりと登り、古びた灯台の前にたどり着く。"


def open_box(phone, route="#/import"):
    return phone.open(route, storage=Tapper.sample("howling").storage)


def choose(page, files, testid="import-file"):
    chosen = [{"name": name, "mimeType": "", "buffer": data} for name, data in files.items()]
    page.get_by_test_id(testid).set_input_files(chosen)


def text_of(page, files):
    choose(page, files)
    page.get_by_test_id("import-confirm").wait_for()
    text = page.get_by_test_id("import-text").input_value()
    page.get_by_role("button", name="やめる").tap()
    return text


PAGE = """<!doctype html><base href="https://example.org/"><title>題</title>
<style>.memo { white-space: pre-wrap } .tab { display: none }</style><link rel=stylesheet href=a.css>
<script>document.title = "ran"</script>
<h1 style="color: red">霧の<b>灯台</b></h1><img src="https://example.org/map.png" onerror="document.title = 'ran'">
<p><ruby>灯台守<rp>(</rp><rt>とうだいもり</rt><rp>)</rp></ruby>に[目星]か&lt;目星&gt;、
  DEX*5。<b>1D6</b>+1D4と<a href="javascript:alert(1)">snake_case</a>。<br><b>大事</b>。は<b>〈聞き耳〉</b>を</p>
<details><summary>真相</summary><blockquote><p>波の音。</p></blockquote></details>
<div class=tab hidden><h3>地下</h3><ol start=3><li>階段<ul><li>手すり</ul><li value=7>扉</ol></div>
<table><caption>能力</caption><tr><td rowspan=2>STR<td>a|b<tr><td>10<br>11<td>余り</table>
<table><tr><td><h2>枠の中</h2><td>本文</table>
<div class=memo>一行目
二行目</div><div><span class=label>HP1</span><span class=value>2D6</span></div>
<pre>  日記
  # 続き</pre>"""
PAGE_TEXT = """# 霧の灯台

灯台守（とうだいもり）に[目星]か<目星>、 DEX*5。1D6+1D4とsnake_case。
**大事**。は〈聞き耳〉を

真相

> 波の音。

### 地下

3. 階段
   - 手すり
7. 扉

能力

| STR | a\\|b |  |
| --- | --- | --- |
|  | 10 11 | 余り |

## 枠の中

本文

一行目
二行目

HP1 2D6

```
  日記
  # 続き
```"""


def test_a_web_page_keeps_its_words_and_shape_and_nothing_of_it_runs_or_is_fetched(phone):
    page = open_box(phone)
    assert text_of(page, {"a.html": PAGE.encode()}) == PAGE_TEXT
    assert page.title() != "ran"
    old = '<meta http-equiv="Content-Type" content="text/html; charset=Shift_JIS"><pre>■導入\n①霧。</pre>'
    assert text_of(page, {"a.htm": old.encode("cp932")}) == "■導入\n①霧。"


COPY = """([html, plain]) => document.addEventListener("copy", (event) => {
    event.clipboardData.setData("text/html", html);
    event.clipboardData.setData("text/plain", plain);
    event.preventDefault();
}, { once: true })"""


def test_a_paste_brings_a_pages_shape_and_leaves_source_text_alone(phone):
    page = open_box(phone)
    field = page.get_by_test_id("import-text")

    def paste(html, plain, expected):
        field.fill("前XX後")
        field.evaluate("field => field.setSelectionRange(1, 3)")
        page.evaluate(COPY, [html, plain])
        page.keyboard.press("Control+C")
        page.keyboard.press("Control+V")
        expect(field).to_have_value(expected)

    paste("<h2>書斎</h2><ul><li>机<li>棚</ul>", "書斎\n机\n棚", "前\n\n## 書斎\n\n- 机\n- 棚\n\n後")
    page.keyboard.press("Control+Z")
    expect(field).to_have_value("前XX後")
    for html, plain in [
        ("<h2>書斎</h2>", "書斎"),
        ('<div style="color: red">■導入</div><div>  霧  の夜</div>', "■導入\n  霧  の夜"),
        ("<table><tr><td>1<td># 題<tr><td>2<td>*霧*</table>", "# 題\n*霧*"),
        ('<ol><li>{"kind":<li>"character"}</ol>', '{"kind":\n"character"}'),
        ("<h2>一部だけ</h2>", "一部だけ\nではなく、こちらが全文。"),
    ]:
        paste(html, plain, f"前{plain}後")
    paste(
        "<h2>長い</h2>" + "<p>霧。" * 300, "長い" + "\n霧。" * 300, "前\n\n## 長い" + "\n\n霧。" * 300 + "後"
    )
    page.get_by_test_id("import-preview").tap()
    page.get_by_test_id("import-confirm").wait_for()
    assert "## 長い" in field.input_value()


def test_a_word_file_keeps_ruby_fields_and_numbers_and_gets_headings_without_styles(phone):
    page = open_box(phone)
    ruby = "<w:ruby><w:rt><w:r><w:t>きり</w:t></w:r></w:rt><w:rubyBase><w:r><w:t>霧</w:t></w:r></w:rubyBase></w:ruby>"
    code = r"<w:instrText>EQ \* jc2 \o\ad(\s\up 9(</w:instrText><w:instrText>みさき),岬)</w:instrText>"
    equation = f'<w:fldChar w:fldCharType="begin"/>{code}<w:fldChar w:fldCharType="end"/>'
    field = '<w:fldSimple w:instr="REF a"><w:r><w:t>で1D6*2</w:t></w:r></w:fldSimple>'
    listed = '<w:numPr><w:ilvl w:val="0"/><w:numId w:val="1"/></w:numPr>'
    numbering = (
        '<w:abstractNum w:abstractNumId="0"><w:lvl w:ilvl="0"><w:numFmt w:val="decimalEnclosedCircle"/>'
        '<w:lvlText w:val="%1"/></w:lvl></w:abstractNum><w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>'
    )
    cells = "".join(
        f"<w:tr><w:tc>{paragraph(a)}</w:tc><w:tc>{paragraph(b)}</w:tc></w:tr>" for a, b in ("ab", "12")
    )
    body = [
        paragraph("灯台", look='<w:sz w:val="40"/>'),
        paragraph("導入", look='<w:sz w:val="28"/>'),
        f"<w:p><w:r>{ruby}{equation}</w:r>{field}</w:p>",
        paragraph("書斎", listed, "<w:b/>"),
        paragraph(WALK),
        paragraph("寝室", listed),
        f"<w:tbl>{cells}</w:tbl>",
    ]
    assert text_of(page, {"a.docx": docx("".join(body), numbering=numbering)}).split("\n\n") == [
        *("# 灯台", "## 導入", "霧（きり）岬（みさき）で1D6*2", "### ① 書斎", WALK, "② 寝室"),
        "| a | b |\n| --- | --- |\n| 1 | 2 |",
    ]
    styles = "".join(
        f'<w:style w:type="paragraph" w:styleId="{at}"><w:name w:val="{name}"/></w:style>'
        for at, name in enumerate(["Title", "heading 1", "Quote"])
    )
    body = [paragraph(text, f'<w:pStyle w:val="{at}"/>') for at, text in enumerate(["灯台", "導入", WALK])]
    body.append(paragraph("叫び", look='<w:sz w:val="40"/>'))
    assert text_of(page, {"a": docx("".join(body), styles)}) == f"# 灯台\n\n## 導入\n\n> {WALK}\n\n叫び"


def test_a_pdf_has_whole_sentences_and_headings_and_no_page_furniture(phone):
    page = open_box(phone)
    rows = [("STR", "CON", "POW"), ("10", "12", "14")]
    pages = [
        [
            Run("霧 の 灯 台", 50, 110, 20),
            *column(f"{WALK}\n{WALK[:20]}\n秘密：犯人は灯台守。"),
            *column(WALK[:20], 320),
        ],
        [
            *column(f"{WALK[20:]}\n{WALK}"),
            Run("地下", 50, 240, 14),
            Run("⾨の⻑い影。", 50, 270),
            Run("かげ", 90, 260, 5),
        ],
        [Run(text, 50 + 60 * x, 150 + 16 * y) for y, row in enumerate(rows) for x, text in enumerate(row)],
        [],
    ]
    file = pdf(
        [[Run("霧の灯台", 50, 30, 8), *runs, Run(f"{at}", 290, 820)] for at, runs in enumerate(pages, 7)]
    )
    choose(page, {"a.pdf": file})
    expect(page.get_by_role("main")).to_contain_text("文字のないページは入っていません（a.pdf p.4）")
    assert [line for line in page.get_by_test_id("import-text").input_value().split("\n") if line] == [
        *(
            "# 霧の灯台",
            WALK,
            WALK[:20],
            "秘密：犯人は灯台守。",
            WALK,
            WALK,
            "## 地下",
            "門の長い影（かげ）。",
        ),
        *("| STR | CON | POW |", "| --- | --- | --- |", "| 10 | 12 | 14 |"),
    ]


def test_vertical_text_is_read_from_the_right_however_it_was_set(phone):
    page = open_box(phone)
    lines = [
        Run(text, 500 - 16 * at, 100, vertical=True)
        for at, (text, *_) in enumerate(column(f"{WALK}\n{WALK}"))
    ]
    lines.insert(0, Run("導入", 530, 100, 16, vertical=True))
    upright = [
        Run(each, x, y + at * size, size) for text, x, y, size, _ in lines for at, each in enumerate(text)
    ]
    for runs in (lines, upright):
        assert text_of(page, {"a.pdf": pdf([runs])}) == f"# 導入\n\n{WALK}\n\n{WALK}"


def test_a_file_that_cannot_be_read_is_refused_with_its_cause_and_typed_text_stays(phone):
    page = open_box(phone)
    page.get_by_test_id("import-text").fill(TYPED)
    whole = pdf([column(WALK)])
    for name, data, cause in [
        ("scan.pdf", pdf([[], []]), "文字がありません"),
        ("locked.pdf", pdf([column(WALK)], locked=True), "パスワード"),
        ("cut.pdf", whole[:100], "壊れて"),
        ("thick.pdf", pdf([[]] * 501), "500ページ"),
        ("cut.docx", docx(paragraph(WALK))[:200], "壊れて"),
        ("empty.docx", docx(""), "空です"),
        ("long.html", ("<p>" + "霧" * 300_001).encode(), "300,000文字"),
        ("unstated.html", "<p>霧の灯台".encode("cp932"), "UTF-8"),
    ]:
        choose(page, {name: data})
        expect(page.get_by_test_id("import-fault")).to_contain_text(f"{name}：")
        expect(page.get_by_test_id("import-fault")).to_contain_text(cause)
        expect(page.get_by_test_id("import-text")).to_have_value(TYPED)


SEVERAL = {
    "10 結末.txt": "朝が来る。".encode(),
    "2 本編.pdf": pdf([column(WALK, width=50)]),
    "1.docx": docx(paragraph("灯台", '<w:outlineLvl w:val="0"/>')),
    "3.html": "<h2>地下</h2>".encode(),
}
JOINED = f"# 灯台\n\n# 2 本編\n\n{WALK}\n\n## 地下\n\n# 10 結末\n\n朝が来る。"


@pytest.mark.parametrize(
    ("route", "testid"), [("#/session", "import-file"), ("#/scenario", "import-scenario")]
)
def test_several_files_are_one_document_at_the_other_entrances_too(phone, route, testid):
    page = open_box(phone, route)
    choose(page, SEVERAL, testid)
    page.get_by_test_id("import-confirm").wait_for()
    expect(page.get_by_test_id("import-text")).to_have_value(JOINED)


def test_reading_shows_its_progress_and_can_be_given_up(phone):
    page = open_box(phone)
    page.get_by_test_id("import-text").fill(TYPED)
    # The worker never gets the file.
    page.evaluate("() => { Worker.prototype.postMessage = () => {} }")
    choose(page, {"霧の灯台" * 20 + ".pdf": pdf([column(WALK)])})
    expect(page.get_by_test_id("import-progress")).to_contain_text("霧の灯台")
    assert (violations(page), overflows(page)) == ([], False)
    page.get_by_role("button", name="やめる").tap()
    assert text_of(page, {"a.html": b"<h1>A</h1>"}) == "# A"


def test_the_readers_come_after_the_start_and_then_work_offline(new_phone):
    phone = new_phone()
    open_box(phone)
    phone.settle()
    names = [path.rpartition("/")[2] for path in phone.host.requests]
    assert names.index("app.bin") < min(map(names.index, ["later.bin", "pdf-worker.js", "web-page.js"]))
    phone.host.stop()
    page = phone.reload()
    assert page.get_attribute("html", "data-ready") == "snapshot"
    assert text_of(page, SEVERAL) == JOINED

    # As after an update, before the next snapshot is made.
    page.evaluate("""async () => {
        const cache = await caches.open((await caches.keys())[0]);
        for (const each of await cache.keys()) if (each.url.includes("snapshot?")) await cache.delete(each);
    }""")
    page = phone.reload()
    assert page.get_attribute("html", "data-ready") == ""
    assert text_of(page, SEVERAL) == JOINED


def test_a_first_visit_that_lacks_the_readers_says_so_and_gets_them_when_it_can(new_phone):
    phone = new_phone()
    phone.host.cut_off |= {"later.bin", "pdf-worker"}
    page = phone.open("#/import", storage=Tapper.sample("coc6").storage)
    page.get_by_test_id("import-text").fill("# 灯台\n## 導入\n**霧**の夜。")
    page.get_by_test_id("import-preview").tap()
    page.get_by_test_id("import-confirm").tap()
    expect(page.locator("#app")).to_contain_text("まだ届いていません")
    phone.host.cut_off.remove("later.bin")
    page.get_by_role("link", name="ダイス").tap()
    page.get_by_role("link", name="セッション").tap()
    expect(page.get_by_test_id("document")).to_contain_text("霧の夜。")
    page.evaluate("location.hash = '#/import'")
    choose(page, {"a.pdf": SEVERAL["2 本編.pdf"]})
    expect(page.get_by_test_id("import-fault")).to_contain_text("a.pdf：アプリの一部")
    phone.host.cut_off.clear()
    assert text_of(page, SEVERAL) == JOINED
    phone.problems[:] = [each for each in phone.problems if "Failed to load resource" not in each]
