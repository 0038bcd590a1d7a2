"""Opens a PDF, and loads a page with what its viewer would show on it."""

import os
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from ctypes import c_uint
from pathlib import Path
from typing import BinaryIO

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from diagator.errors import BadFileError, naming
from diagator.importers.pdf.page import PdfPage
from diagator.importers.pdf.watermarks import watermarks_on
from diagator.limits import MAX_PDF_PAGES, check_limit

_PDFIUM = threading.RLock()  # it is not safe in two threads, even on two documents
_TAIL_BYTES = 1 << 20

# Icons, and marks on prose. The other annotations are content: typed words, shapes, pen strokes and fields.
_READING_AIDS = {
    raw.FPDF_ANNOT_TEXT,
    raw.FPDF_ANNOT_POPUP,
    raw.FPDF_ANNOT_LINK,
    raw.FPDF_ANNOT_UNDERLINE,
    raw.FPDF_ANNOT_SQUIGGLY,
    raw.FPDF_ANNOT_CARET,
    raw.FPDF_ANNOT_FILEATTACHMENT,
    raw.FPDF_ANNOT_SOUND,
    raw.FPDF_ANNOT_WATERMARK,
}


@contextmanager
def opened(path: Path) -> Iterator[pdfium.PdfDocument]:
    with _PDFIUM, naming(path), path.open("rb") as file:
        try:
            with closing(pdfium.PdfDocument(file)) as document:
                check_limit(len(document), MAX_PDF_PAGES, "pages in one PDF")
                if _is_cut_off(file):
                    raise BadFileError("The PDF is cut off or damaged.")
                yield document
        except pdfium.PdfiumError as error:
            if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
                raise BadFileError("The PDF is locked with a password. Save a copy without one.") from error
            raise BadFileError("The PDF is cut off or damaged.") from error


def _is_cut_off(file: BinaryIO) -> bool:
    """PDFium opens what it can of half a download, and shows the rest as blank."""
    file.seek(max(file.seek(0, os.SEEK_END) - _TAIL_BYTES, 0))
    tail = file.read()
    end = max(tail.rfind(b"startxref"), tail.rfind(b"%%EOF"))
    return end < 0 or b" obj" in tail[end:]


@contextmanager
def loaded(document: pdfium.PdfDocument, number: int) -> Iterator[PdfPage]:
    """Its fields and annotations are part of the page, and its watermarks are gone. The file is untouched."""
    handle = document[number]
    if _without_reading_aids(handle):
        handle.close()
        document.init_forms()  # draws the fields that were filled in and saved with no appearance
        with closing(document[number]) as annotated:
            annotated.render(scale=1 / max(annotated.get_size()))  # likewise for other annotations
            annotated.set_cropbox(*annotated.get_bbox())  # flattening makes this the paper's size
            raw.FPDFPage_Flatten(annotated, raw.FLAT_NORMALDISPLAY)
        handle = document[number]
    with closing(handle):
        page = PdfPage(handle)
        page.remove(watermarks_on(page))
        yield page


def _without_reading_aids(page: pdfium.PdfPage) -> int:
    """Removes them, and counts the annotations that are left."""
    for index in reversed(range(raw.FPDFPage_GetAnnotCount(page))):
        annotation = raw.FPDFPage_GetAnnot(page, index)
        kind = raw.FPDFAnnot_GetSubtype(annotation)
        is_unseen = raw.FPDFAnnot_GetFlags(annotation) & (
            raw.FPDF_ANNOT_FLAG_HIDDEN | raw.FPDF_ANNOT_FLAG_NOVIEW
        )
        is_aid = kind in _READING_AIDS or (kind == raw.FPDF_ANNOT_HIGHLIGHT and _is_bright(annotation))
        raw.FPDFPage_CloseAnnot(annotation)
        if is_unseen or is_aid or not annotation:
            raw.FPDFPage_RemoveAnnot(page, index)
    return int(raw.FPDFPage_GetAnnotCount(page))


def _is_bright(highlight: raw.FPDF_ANNOTATION) -> bool:
    """People black out words with a black highlighter."""
    *colour, alpha = (c_uint() for _ in range(4))
    if raw.FPDFAnnot_GetObjectCount(highlight):
        raw.FPDFPageObj_GetFillColor(raw.FPDFAnnot_GetObject(highlight, 0), *colour, alpha)
    else:
        raw.FPDFAnnot_GetColor(highlight, raw.FPDFANNOT_COLORTYPE_Color, *colour, alpha)
    return max(part.value for part in colour) > 200
