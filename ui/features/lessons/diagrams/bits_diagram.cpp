#include "core/render/colors.h"
#include "core/scene/solid.h"
#include "ui/features/lessons/diagrams/diagram.h"
#include "ui/widgets/plain_text.h"

namespace hitscope {
namespace {

/// Over the object's own box. Nothing if it has more pixels than could be read as digits.
std::optional<BitMask> legibleMaskOf(const DiagramInput& input, const std::optional<NodeId>& id)
{
    const auto box = id ? stageBox(input.scene, *id) : std::nullopt;
    if (!box || std::max(box->width(), box->height()) > BitMask::wordBits) {
        return std::nullopt;
    }
    return solidPixels(figureOf(input.scene, *id), input.leastSolidAlpha(*id), PixelRect::covering(*box));
}

std::string digitsOfRow(const PixelRect& columns, int y, const std::function<bool(int, int)>& isSet)
{
    std::string digits;
    for (int x = columns.left; x < columns.right; ++x) {
        digits += isSet(x, y) ? '1' : '0';
    }
    return digits;
}

/// Within `shared`, the digits are moved by `side` of a pixel, to make room for the other mask's.
void paintMaskDigits(OverlayCanvas& canvas, const BitMask& mask, const PixelRect& shared, double side,
                     const QColor& color)
{
    canvas.strokeBox(mask.area().toRect(), QPen(color, 1.5));
    canvas.keepClear(mask.area().toRect());
    forEachPixel(mask.area(), [&](int x, int y) {
        const Point centre{x + 0.5 + (shared.contains(x, y) ? side : 0), y + 0.5};
        paintDiagramText(canvas, canvas.toScreen().map(centre), mask.test(x, y) ? "1" : "0",
                         mask.test(x, y) ? color : color.darker(112),
                         std::max(1, static_cast<int>(canvas.zoom() * (mask.test(x, y) ? 0.5 : 0.4))));
    });
}

DiagramView bitsOfOneMask(const BitMask& mask, const QString& name, int row)
{
    const PixelRect area = mask.area();
    const int y = area.top + std::clamp(row, 1, std::max(1, area.height())) - 1;
    const std::string digits = digitsOfRow(area, y, [&](int x, int at) { return mask.test(x, at); });
    const Statement statement{
        {QObject::tr("The %1's mask").arg(name), QObject::tr("%1 × %2 bits").arg(area.width()).arg(area.height())},
        {QObject::tr("Row %1").arg(y - area.top + 1), toQt(digits)}};
    return {
        {{"rowA", digits}, {"columns", area.width()}, {"rows", area.height()}}, statement, [=](OverlayCanvas& canvas) {
            const QPen pen(colors::selection, 3);
            paintMaskDigits(canvas, mask, {}, 0, colors::a);
            canvas.strokeBox(PixelRect{area.left, y, area.right, y + 1}.toRect(), pen);
            canvas.addLegend(QObject::tr("Mask"), QObject::tr("the chosen row"), OverlayCanvas::lineSymbol(pen));
        }};
}

void paintTwoMasks(OverlayCanvas& canvas, const BitMask& a, const BitMask& b, const BitMask& both, int y)
{
    const QString heading = QObject::tr("Masks");
    const PixelRect shared = both.area();
    const QPen pen(colors::selection, 3);
    forEachPixel(shared, [&](int x, int at) {
        if (both.test(x, at)) {
            canvas.strokeBox(PixelRect{x, at, x + 1, at + 1}.toRect(), QPen(colors::overlap, 2),
                             colors::faded(colors::overlap, 110));
        }
    });
    paintMaskDigits(canvas, a, shared, -0.22, colors::a);
    paintMaskDigits(canvas, b, shared, 0.22, colors::b);
    canvas.addLegend(heading, QObject::tr("A's bits"), OverlayCanvas::swatchSymbol(colors::a));
    canvas.addLegend(heading, QObject::tr("B's bits"), OverlayCanvas::swatchSymbol(colors::b));
    canvas.addLegend(heading, QObject::tr("1 in both"), OverlayCanvas::swatchSymbol(colors::overlap));
    if (!shared.isEmpty()) {
        canvas.strokeBox(PixelRect{shared.left, y, shared.right, y + 1}.toRect(), pen);
        canvas.addLegend(heading, QObject::tr("the row that is compared"), OverlayCanvas::lineSymbol(pen));
    }
}

/// With `row` 0, the row that is shown is the one at which a search from the top ends.
DiagramView bitsOfTwoMasks(const BitMask& a, const BitMask& b, int row)
{
    const PixelRect shared = a.area().intersected(b.area());
    const BitMask both = maskWhere(shared, [&](int x, int y) { return a.test(x, y) && b.test(x, y); });
    const auto common = both.bounds();
    const int last = common ? common->top : shared.bottom - 1;
    const int y = row > 0 ? std::min(shared.top + row, shared.bottom) - 1 : last;
    DiagramView view{{{"columns", shared.width()}, {"rows", shared.height()}, {"shared", both.count()}}};
    if (!shared.isEmpty()) {
        for (const auto& [key, mask] : {std::pair("rowA", &a), std::pair("rowB", &b), std::pair("rowBoth", &both)}) {
            view.readings[key] = digitsOfRow(shared, y, std::bind_front(&BitMask::test, mask));
        }
        view.readings["rowHits"] = view.readings["rowBoth"].get<std::string>().find('1') != std::string::npos;
        view.readings["shownRow"] = y - shared.top + 1;
    }
    view.paint = [=](OverlayCanvas& canvas) { paintTwoMasks(canvas, a, b, both, y); };
    return view;
}

DiagramView computeBits(const DiagramInput& input)
{
    const int row = input.settings["row"].get<int>();
    if (const auto mask = legibleMaskOf(input, input.node("of"))) {
        return bitsOfOneMask(*mask, toQt(input.scene.node(*input.node("of")).name), row);
    }
    const auto a = input.pair ? legibleMaskOf(input, input.pair->a) : std::nullopt;
    const auto b = input.pair ? legibleMaskOf(input, input.pair->b) : std::nullopt;
    return a && b ? bitsOfTwoMasks(*a, *b, row) : DiagramView();
}

} // namespace

DiagramKind bitsDiagram()
{
    return {"bits",
            {{"of", ""}, {"row", 0, 0, BitMask::wordBits}},
            {"rowA", "rowB", "rowBoth", "rowHits", "shownRow", "rows", "columns", "shared"},
            computeBits};
}

} // namespace hitscope
