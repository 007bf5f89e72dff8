"""Prints invented policies. Positions are points from the top left."""

from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.cidfonts import UnicodeCIDFont
from reportlab.pdfgen.canvas import Canvas

from policies.reading.files import read_file
from policies.reading.pages import Join, Role

FONT = "HYGothic-Medium"  # named, not embedded, as in many older policies
pdfmetrics.registerFont(UnicodeCIDFont(FONT))

WAITING = "이 계약의 암보장개시일은 계약일부터 90일이 지난 날의 다음 날입니다."


class Printer:
    def __init__(self, path, size=(595, 842), **options):
        self.path, self.height = path, size[1]
        self.canvas = Canvas(str(path), pagesize=size, **options)

    def text(self, x, y, *lines, size=10, leading=15):
        self.canvas.setFont(FONT, size)
        for index, line in enumerate(lines):
            self.canvas.drawString(x, self.height - y - index * leading, line)
        return self

    def rule(self, x0, y0, x1, y1):
        self.canvas.line(x0, self.height - y0, x1, self.height - y1)
        return self

    def box(self, left, top, right, bottom):
        self.canvas.rect(left, self.height - bottom, right - left, bottom - top)
        return self

    def shade(self, left, top, right, bottom):
        self.canvas.setFillGray(0.9)
        self.canvas.rect(left, self.height - bottom, right - left, bottom - top, stroke=0, fill=1)
        self.canvas.setFillGray(0)
        return self

    def grid(self, xs, ys, rows):
        for x in xs:
            self.rule(x, ys[0], x, ys[-1])
        for y in ys:
            self.rule(xs[0], y, xs[-1], y)
        return self.cells(xs, ys, rows)

    def cells(self, xs, ys, rows):
        for y, row in zip(ys, rows, strict=False):
            for x, text in zip(xs, row, strict=False):
                self.text(x + 5, y + 14, *text.split("\n"))
        return self

    def turn_page(self):
        self.canvas.showPage()
        return self

    def save(self):
        self.canvas.save()
        return self.path

    def read(self, **options):
        return read_file(self.save(), **options)

    def page(self):
        return self.read().pages[0]


def width(text, size=10):
    return pdfmetrics.stringWidth(text, FONT, size)


def texts(page, role=Role.BODY):
    return [page.text_of(line) for line in page.lines if line.role is role]


def prose(*pages):
    glue = {Join.BREAK: "\n", Join.SPACE: " ", Join.TIGHT: ""}
    lines = [page.text_of(line) + glue[line.join] for page in pages for line in page.lines if line.role is Role.BODY]
    return "".join(lines).strip()


def grid_of(page, table=None):
    """Each merged cell's text is repeated in every place that it covers."""
    cells = (table or page.tables[0]).cells
    places = {
        (cell.row + down, cell.column + across): " ".join(page.text_of(page.lines[index]) for index in cell.lines)
        for cell in cells
        for down in range(cell.row_span)
        for across in range(cell.column_span)
    }
    rows, columns = (1 + max(place[axis] for place in places) for axis in (0, 1))
    return [[places.get((row, column), "") for column in range(columns)] for row in range(rows)]
