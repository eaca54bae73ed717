#include "core/render/statement.h"

#include "core/render/colors.h"
#include "core/scene/node_path.h"

#include <QCoreApplication>
#include <QTextDocument>
#include <cmath>

namespace hitscope {
namespace {

struct StatementText {
    Q_DECLARE_TR_FUNCTIONS(Statement)
};

constexpr double cellMargin = 10;
constexpr double cellPadding = 4;

QString capitalised(const std::string& text)
{
    const QString words = QString::fromStdString(text);
    return words.left(1).toUpper() + words.mid(1);
}

/// A box of a statement, with its text laid out.
struct Cell {
    QRectF box;
    std::unique_ptr<QTextDocument> text;
};

Cell cellOf(const QString& html, const QFont& font, const QRectF& box)
{
    Cell cell{box, std::make_unique<QTextDocument>()};
    cell.text->setDefaultFont(font);
    cell.text->setDocumentMargin(0);
    cell.text->setHtml(html);
    cell.text->setTextWidth(box.width() - 2 * cellMargin);
    cell.box.setHeight(std::ceil(cell.text->size().height()) + 2 * cellPadding);
    return cell;
}

QString namesHtml(const QStringList& names, const QFont& font, double room)
{
    const auto name = [&](int index, const QColor& color) {
        return QStringLiteral(" <span style='color: %1'><b>%2</b>&nbsp;%3</span>")
            .arg(color.name(), index == 0 ? "A" : "B",
                 QFontMetricsF(font).elidedText(names[index], Qt::ElideMiddle, room).toHtmlEscaped());
    };
    return names.size() == 2 ? StatementText::tr(":%1,%2").arg(name(0, colors::a), name(1, colors::b)) : "";
}

/// The parts in a row, with the verdict's last, and then the note.
std::vector<Cell> cellsOf(const Statement& statement, const QFont& font, double width)
{
    const bool hasVerdict = !statement.verdict.text.isEmpty();
    const bool hasTruth = !statement.truth.text.isEmpty();
    const bool isFilled = isWrong(statement.judged);
    const auto htmlOf = [&](const Statement::Part& part, const QString& after, const QColor& ink, bool isDimmed) {
        constexpr qsizetype longestHeadline = 44;
        return QStringLiteral("<div style='color: %1'>%2%3</div>"
                              "<div style='color: %4; font-weight: bold; font-size: %5pt'>%6</div>")
            .arg((isDimmed ? ink.darker(128) : ink).name(), part.heading.toHtmlEscaped(), after, ink.name(),
                 QString::number(font.pointSizeF() * (part.text.size() > longestHeadline ? 1 : 1.25)),
                 part.text.toHtmlEscaped());
    };
    const double last = hasVerdict ? std::round(width * 0.24) : 0;
    const double first = hasTruth ? std::round(width * 0.29) : width - last;
    std::vector<Cell> cells;
    cells.push_back(cellOf(htmlOf(statement.test, {}, colors::neutral, true), font, {0, 0, first, 0}));
    if (hasTruth) {
        const QString names = namesHtml(statement.names, font, width / 3);
        cells.push_back(
            cellOf(htmlOf(statement.truth, names, colors::neutral, true), font, {first, 0, width - first - last, 0}));
    }
    if (hasVerdict) {
        cells.push_back(cellOf(htmlOf(statement.verdict, {}, isFilled ? colors::shade : colors::neutral, !isFilled),
                               font, {width - last, 0, last, 0}));
    }
    const double height =
        std::ranges::max_element(cells, {}, [](const Cell& cell) { return cell.box.height(); })->box.height();
    for (Cell& cell : cells) {
        cell.box.setHeight(height);
    }
    if (!statement.note.isEmpty()) {
        const QString note = QStringLiteral("<div style='color: %1'>%2</div>")
                                 .arg(colors::neutral.name(), statement.note.toHtmlEscaped());
        cells.push_back(cellOf(note, font, {0, height, width, 0}));
    }
    return cells;
}

} // namespace

Statement Statement::of(const QString& heading, bool saysHit, const QString& truth, Verdict judged)
{
    const QString verdict = judged == Verdict::NotApplicable
                                ? StatementText::tr("None")
                                : (isWrong(judged) ? "✗ " : "✓ ") + capitalised(describe(judged));
    return {{heading, saysHit ? StatementText::tr("HIT") : StatementText::tr("MISS")},
            {StatementText::tr("Truth"), truth},
            {StatementText::tr("Verdict"), verdict},
            judged};
}

Statement Statement::of(const QString& heading, std::optional<bool> saysHit, const Inspection& inspection)
{
    const Result<Contact>& reference = inspection.reference;
    const QString truth = capitalised(reference ? describe(*reference) : reference.error().cause);
    Statement statement = of(heading, saysHit.value_or(false), truth, judge(saysHit, reference));
    if (!saysHit) {
        statement.test.text = StatementText::tr("No answer");
    }
    const InspectionRequest& request = inspection.request;
    for (const NodeId id : {request.pair.a, request.pair.b}) {
        statement.names.append(QString::fromStdString(pathOf(request.scene, id)));
    }
    return statement;
}

Statement Statement::of(const Inspection& inspection, const OverlayChoice& choice)
{
    const MethodRun* run = inspection.find(choice.chosen->id);
    Statement statement = of(StatementText::tr("Test: %1").arg(QString::fromStdString(choice.chosen->title)),
                             run != nullptr ? run->answer.hit : std::nullopt, inspection);
    if (run == nullptr) {
        statement.test.text = statement.verdict.text = "…";
    } else if (!run->answer.hit) {
        // Without art, the truth gives the same reason.
        statement.note = inspection.reference ? QString::fromStdString(run->answer.reason) : QString();
    } else if (const std::int64_t step = choice.stepIn(*run); step != StepRange::outcome && step >= 0) {
        statement.note = QString::fromStdString(run->trace.caption(step));
    } else if (sharesArt(inspection.request.scene, inspection.request.pair)) {
        statement.note = StatementText::tr("One of the two contains the other, so art is tested against itself.");
    } else if (!run->setup.empty()) {
        statement.note = QString::fromStdString(run->setup.front().text);
    }
    return statement;
}

QString Statement::text() const
{
    QStringList sentences;
    for (const Part* part : {&test, &truth, &verdict}) {
        const QString about = part == &truth && !names.isEmpty() ? " (" + names.join(", ") + ")" : QString();
        if (!part->text.isEmpty()) {
            sentences.append(part->heading + about + ": " + part->text);
        }
    }
    return (sentences.join('\n') + '\n' + note).trimmed();
}

double Statement::heightFor(const QFont& font, double width) const
{
    return cellsOf(*this, font, width).back().box.bottom();
}

void Statement::paint(QPainter& painter, const QRectF& box) const
{
    const std::vector<Cell> cells = cellsOf(*this, painter.font(), box.width());
    painter.fillRect(box, colors::shade);
    for (const Cell& cell : cells) {
        QRectF area = cell.box.translated(box.topLeft());
        area.setBottom(note.isEmpty() ? box.bottom() : area.bottom());
        const bool isVerdict = cell.box.left() > 0 && cell.box.right() == box.width() && !verdict.text.isEmpty();
        if (isVerdict && isWrong(judged)) {
            painter.fillRect(area, colorOf(judged));
        } else if (cell.box.left() > 0) {
            painter.fillRect(QRectF(area.left(), area.top() + 6, 1, area.height() - 12), colors::canvas.lighter(130));
        }
        painter.save();
        painter.translate(area.topLeft() + QPointF(cellMargin, cellPadding));
        cell.text->drawContents(&painter);
        painter.restore();
    }
}

QColor colorOf(Verdict verdict)
{
    if (verdict == Verdict::FalsePositive) {
        return colors::warning;
    }
    return verdict == Verdict::FalseNegative ? colors::missed : colors::neutral;
}

} // namespace hitscope
