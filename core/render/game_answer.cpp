#include "core/render/game_answer.h"

#include "core/render/colors.h"
#include "core/render/qt_geometry.h"
#include "core/render/region_painter.h"
#include "core/render/silhouette.h"

#include <QCoreApplication>

namespace hitscope {
namespace {

struct GameAnswerText {
    Q_DECLARE_TR_FUNCTIONS(GameAnswer)
};

/// Whether the shape is the one that a method would make from the picture.
bool isShapeOfPicture(const CallSide& side)
{
    const TestedShape& shape = side.shape;
    const bool isOwnKind =
        shape.kind == TestedShape::Kind::Box || (shape.kind == TestedShape::Kind::Mask && shape.mask == side.image);
    return shape.kind == TestedShape::Kind::Unknown ||
           (isOwnKind && side.picture == shape.box && side.pose.isTranslation());
}

QPainterPath outlineOfBody(const CallSide& side)
{
    const bool showsOnlySwitchedOn = side.body->isSwitchedOn();
    QPainterPath path;
    for (std::size_t i = 0; i < side.body->outlines.size(); ++i) {
        if (!side.body->colliders[i].visible && showsOnlySwitchedOn) {
            continue;
        }
        for (const Polyline& line : side.body->outlines[i]) {
            path.moveTo(toQt(side.pose.map(line.closed ? line.points.back() : line.points.front())));
            std::ranges::for_each(line.points, [&](Point point) { path.lineTo(toQt(side.pose.map(point))); });
        }
    }
    return path;
}

void paintTestedShape(OverlayCanvas& canvas, const CallSide& side, const std::optional<Bitmap>& mask, bool isA)
{
    const Rect& box = side.shape.box;
    const QColor color = isA ? colors::a : colors::b;
    const QPen pen(color, 2, isA ? Qt::SolidLine : Qt::DashLine);
    OverlayCanvas::Symbol symbol = OverlayCanvas::lineSymbol(pen);
    QString name;
    switch (side.shape.kind) {
    case TestedShape::Kind::Unknown:
        return;
    case TestedShape::Kind::Box:
        name = GameAnswerText::tr("%1's box");
        canvas.strokeBox(box, pen);
        break;
    case TestedShape::Kind::Circle: {
        name = GameAnswerText::tr("%1's circle");
        QPainterPath circle;
        circle.addEllipse(toQt(box));
        canvas.stroke(circle, pen);
        break;
    }
    case TestedShape::Kind::Mask:
        name = GameAnswerText::tr("%1's mask, hatched");
        symbol = OverlayCanvas::swatchSymbol(color);
        if (mask) {
            paintSilhouette(canvas, {{Part{.content = *mask, .toStage = Matrix::translation(box.topLeft())}}, {}},
                            Scene::defaultSolidAlpha, color, isA ? 1 : -1);
        }
        break;
    case TestedShape::Kind::Body:
        name = side.isRay() ? GameAnswerText::tr("%1's ray") : GameAnswerText::tr("%1's body");
        canvas.stroke(outlineOfBody(side), pen);
        break;
    case TestedShape::Kind::Point:
        name = GameAnswerText::tr("%1's point");
        symbol = OverlayCanvas::ringSymbol(color);
        canvas.ring(box.centre(), color);
    }
    name = name.arg(isA ? 'A' : 'B');
    canvas.addLegend(GameAnswerText::tr("Your game tested"), name, std::move(symbol));
    if (shapeOffsetOf(side) != Point{}) {
        canvas.addSignpost(GameAnswerText::tr("%1 is off its picture").arg(name.section(',', 0, 0)), color, box);
    }
}

/// Where the picture was a frame earlier, and its way from there.
void paintLastMove(OverlayCanvas& canvas, const CallSide& side, const QColor& color)
{
    const Point move = velocityOf(side);
    if (!side.picture || move == Point{}) {
        return;
    }
    const QPen pen(color, 1, Qt::DotLine);
    const Rect before = side.picture->moved(-move);
    QPainterPath way(toQt(before.centre()));
    way.lineTo(toQt(side.picture->centre()));
    way.addRect(toQt(before));
    canvas.stroke(way, pen);
    canvas.addLabel(GameAnswerText::tr("a frame earlier"), color, before, OverlayCanvas::Side::Above);
}

} // namespace

bool GameAnswer::isSubject(const OverlayChoice& choice, const MethodSettings& chosenSettings) const
{
    if (choice.step || choice.isSideBySide) {
        return false;
    }
    return method == nullptr ||
           (method == choice.chosen && method->valuesIn(settings) == method->valuesIn(chosenSettings));
}

bool GameAnswer::isReproduced(const OverlayChoice& choice, const Inspection* inspection) const
{
    const MethodRun* run = inspection != nullptr ? inspection->find(choice.chosen->id) : nullptr;
    return site.method == choice.chosen->id && isShapeOfPicture(call.a) && isShapeOfPicture(call.b) &&
           judged.verdict != Verdict::NotApplicable && cause != RecordedCause::Tunnelling &&
           cause != RecordedCause::LateSignal && run != nullptr && run->answer.hit == call.hit;
}

OverlayChoice GameAnswer::overlaysFrom(OverlayChoice choice, const Inspection* inspection) const
{
    if (!isReproduced(choice, inspection)) {
        choice.shown.erase(OverlayChoice::why);
        if (method != nullptr) {
            choice.shown.erase(method->id);
            choice.shown.erase(OverlayChoice::rect);
            choice.shown.erase(OverlayChoice::tested);
        }
    }
    return choice;
}

void GameAnswer::paint(OverlayCanvas& canvas, const OverlayChoice& choice, const Inspection* inspection) const
{
    const bool isReplaced = !isReproduced(choice, inspection);
    if (isReplaced || !choice.draws(*choice.chosen)) {
        paintTestedShape(canvas, call.a, masks[0], true);
        paintTestedShape(canvas, call.b, masks[1], false);
    }
    if (cause == RecordedCause::Tunnelling) {
        paintLastMove(canvas, call.a, colors::a);
        paintLastMove(canvas, call.b, colors::b);
    }
    if (isReplaced && judged.verdict == Verdict::FalsePositive && inspection != nullptr && inspection->reference &&
        inspection->reference->nearest) {
        paintMeasure(canvas, *inspection->reference->nearest, Qt::white);
    }
}

Statement GameAnswer::statement(const Inspection* inspection) const
{
    const QString heading = call.isImagined ? GameAnswerText::tr("A test at this point, in frame %1").arg(frame)
                                            : GameAnswerText::tr("Your game, in frame %1").arg(frame);
    // A body that rests on another touches it without overlapping, which is all that its hit claims.
    const bool isResting = testsBodies(call) && judged.verdict == Verdict::TrueHit && inspection != nullptr &&
                           inspection->reference && !inspection->reference->hit;
    Statement said = isResting ? Statement::of(heading, call.hit, GameAnswerText::tr("The art touches"), judged.verdict)
                     : inspection != nullptr
                         ? Statement::of(heading, call.hit, *inspection)
                         : Statement::of(heading, call.hit, GameAnswerText::tr("Measuring…"), judged.verdict);
    if (method == nullptr) {
        return said;
    }
    said.test.text = GameAnswerText::tr("%1 at %2").arg(said.test.text, QString::fromStdString(site.briefPlace()));
    if (judged.isFilteredOut) {
        said.truth.text = GameAnswerText::tr("The shapes overlap");
        said.verdict.text = GameAnswerText::tr("Filtered out");
        said.judged = Verdict::NotApplicable;
    } else if (judged.verdict == Verdict::NotApplicable) {
        // A guard, a button or a zone is neither right nor wrong.
        const QString why = QString::fromStdString(judged.text).section(':', 0, 0);
        said.verdict.text = why.left(1).toUpper() + why.mid(1);
        said.judged = Verdict::NotApplicable;
        said.truth.text = call.a.picture && call.b.picture ? said.truth.text : QString();
    } else if (cause == RecordedCause::Tunnelling) {
        said.truth.text = GameAnswerText::tr("The art met since the last frame");
        said.verdict.text = GameAnswerText::tr("✗ Tunnelled");
        said.judged = Verdict::FalseNegative;
    }
    return said;
}

std::string GameAnswer::sentence() const
{
    const std::string place = method != nullptr ? site.briefPlace() : "Line " + std::to_string(site.line);
    return place + ": " + site.call + (call.isImagined ? " would say " : " says ") + (call.hit ? "hit" : "miss") +
           (judged.text.empty() ? "." : " (" + judged.text + ").");
}

} // namespace hitscope
