"""Small PDF and Word files, written by hand."""

import io
import zipfile
from typing import NamedTuple

WIDTH, HEIGHT = 595, 842


class Run(NamedTuple):
    """Text at a place, in points from the top left. Every character is as wide as it is tall."""

    text: str
    x: float
    y: float
    size: float = 10
    vertical: bool = False


def _font(direction):
    """It is not embedded and has no table of characters, so it cannot be read without Adobe's CMaps."""
    descriptor = "<</Type/FontDescriptor/FontName/Ryumin-Light/Flags 6/FontBBox[0 -120 1000 880]>>"
    system = "<</Registry(Adobe)/Ordering(Japan1)/Supplement 4>>"
    inner = f"<</Type/Font/Subtype/CIDFontType0/BaseFont/Ryumin-Light/CIDSystemInfo{system}/FontDescriptor{descriptor}>>"
    return f"<</Type/Font/Subtype/Type0/BaseFont/Ryumin-Light/Encoding/UniJIS-UTF16-{direction}/DescendantFonts[{inner}]>>"


def pdf(pages, *, locked=False):
    """Each page is a list of `Run`s."""
    kids = " ".join(f"{5 + 2 * at} 0 R" for at in range(len(pages)))
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}/MediaBox[0 0 {WIDTH} {HEIGHT}]"
        "/Resources<</Font<</H 3 0 R/V 4 0 R>>>>>>",
        _font("H"),
        _font("V"),
    ]
    for runs in pages:
        content = "\n".join(
            f"BT /{'HV'[vertical]} {size} Tf {x} {HEIGHT - y} Td <{text.encode('utf-16-be').hex()}> Tj ET"
            for text, x, y, size, vertical in runs
        )
        objects.append(f"<</Type/Page/Parent 2 0 R/Contents {len(objects) + 2} 0 R>>")
        objects.append(f"<</Length {len(content)}>>\nstream\n{content}\nendstream")
    body, places = "%PDF-1.4\n", []
    for number, each in enumerate(objects, 1):
        places.append(f"{len(body):010} 00000 n \n")
        body += f"{number} 0 obj\n{each}\nendobj\n"
    key = "ab" * 32
    lock = f"/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<{key}>/U<{key}>>>/ID[<{key}><{key}>]" * locked
    size = len(objects) + 1
    return (
        f"{body}xref\n0 {size}\n0000000000 65535 f \n{''.join(places)}"
        f"trailer\n<</Size {size}/Root 1 0 R{lock}>>\nstartxref\n{len(body)}\n%%EOF\n"
    ).encode()


def column(text, x=50, y=150, width=20):
    """Paragraphs wrapped at `width` characters."""
    lines = [line[at : at + width] for line in text.split("\n") for at in range(0, len(line), width)]
    return [Run(line, x, y + 16 * at) for at, line in enumerate(lines)]


def docx(body, styles="", numbering=""):
    """Each is the WordprocessingML inside its part's root."""
    names = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
    parts = {"document": f"<w:body>{body}</w:body>", "styles": styles, "numbering": numbering}
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, xml in parts.items():
            archive.writestr(f"word/{name}.xml", f"<w:{name} {names}>{xml}</w:{name}>")
    return file.getvalue()


def paragraph(text, properties="", look=""):
    return f"<w:p><w:pPr>{properties}</w:pPr><w:r><w:rPr>{look}</w:rPr><w:t>{text}</w:t></w:r></w:p>"
