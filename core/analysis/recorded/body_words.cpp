#include "core/analysis/recorded/body_words.h"

#include "core/analysis/audit/subjects.h"
#include "core/analysis/recorded/body_judge.h"
#include "core/geometry/rect_text.h"
#include "core/support/text.h"

namespace hitscope {
namespace {

using Holes = std::map<std::string, std::string, std::less<>>;

/// `pattern`, with each "{name}" that is among `holes` replaced. What is put in is not searched for more.
std::string withHolesFilled(std::string_view pattern, const Holes& holes)
{
    std::string filled;
    for (std::size_t at = 0; at < pattern.size(); ++at) {
        const std::size_t end = pattern[at] == '{' ? pattern.find('}', at) : std::string_view::npos;
        const auto hole =
            end != std::string_view::npos ? holes.find(pattern.substr(at + 1, end - at - 1)) : holes.end();
        filled += hole != holes.end() ? hole->second : std::string(1, pattern[at]);
        at = hole != holes.end() ? end : at;
    }
    return filled;
}

/// One box, circle or capsule, in words and in a site's code. Both are empty for any other body.
struct ShapeInWords {
    std::string words{};
    std::string code{};
};

ShapeInWords shapeInWords(const std::vector<Node>& colliders, const Site& site)
{
    const auto kind = kindOfOnlyShape(colliders);
    if (kind != ColliderKind::Box && kind != ColliderKind::Circle && kind != ColliderKind::Capsule) {
        return {};
    }
    const ColliderShape shape = shapeOfCollider(audit::subjectWith({}, colliders).body.front());
    const Rect box = shape.toNode.mapBox(Rect::spanning({}, shape.size));
    const bool isUpright = std::abs(shape.toNode.b) < 1e-6 || std::abs(shape.toNode.a) < 1e-6;
    const auto number = [](double value) { return formatNumber(value, 1); };
    const Holes holes{{"width", number(box.width())},
                      {"height", number(kind == ColliderKind::Capsule ? shape.size.y : box.height())},
                      {"left", number(box.left)},
                      {"top", number(box.top)},
                      {"x", number(box.centre().x)},
                      {"y", number(box.centre().y)},
                      {"radius", number(shape.radius)},
                      {"degrees", number(degreesOf({shape.toNode.d, -shape.toNode.c}))}};
    if (kind == ColliderKind::Box && !isUpright) {
        return {};
    }
    const char* words = kind == ColliderKind::Box ? "a box of {width} × {height} px, with its corner at ({left}, {top})"
                        : kind == ColliderKind::Circle
                            ? "a circle of radius {radius} px, centred at ({x}, {y})"
                            : "a capsule of radius {radius} px and height {height} px, centred at ({x}, {y})";
    const auto code = site.remedies.find(colliderKindName(*kind));
    return {withHolesFilled(words, holes), code != site.remedies.end() ? withHolesFilled(code->second, holes) : ""};
}

/// "while it shows "run" and is flipped". Empty where nothing sets the state apart.
std::string describeState(const FaultInState& found)
{
    const BodyState::Key& key = found.key;
    std::vector<std::string> ways;
    if (found.hasOtherAnimations && !key.animation.empty()) {
        ways.push_back("shows \"" + key.animation + "\"");
    }
    if (key.isFlipped) {
        ways.emplace_back("is flipped");
    } else if (key.turn != 0) {
        ways.push_back("is turned by about " + std::to_string(key.turn * 45) + "°");
    }
    return ways.empty() ? "" : "while it " + join(ways, " and ");
}

std::string describeTile(const BodyLook& look, const CallSide& tested)
{
    const bool isTurned = tested.pose.a <= 0 || tested.pose.d <= 0;
    return "The shape of " + look.name + " does not fit its art" +
           (isTurned ? ", which is flipped or turned there." : ".");
}

/// Whether it can stand between quotes in any engine's language.
bool isPlainName(const std::string& name)
{
    return std::ranges::all_of(name, [](unsigned char letter) {
        return std::isalnum(letter) != 0 ||
               std::string_view("_-./ ").find(static_cast<char>(letter)) != std::string_view::npos;
    });
}

void writeRemedy(RecordedFinding& finding, const FaultInState& found, const Recording& recording)
{
    const BodyFault& fault = found.fault;
    const BodyLook& look = *fault.look;
    RecordedFinding::Remedy& remedy = finding.remedy.value();
    const ShapeInWords mended = shapeInWords(fault.mended, finding.site);
    if (look.side.image != ImageId::None && !mended.words.empty()) {
        remedy.text =
            "Draw " + look.name + " to fill its cell, or let it not collide and put " + mended.words + " in its place.";
        return;
    }
    remedy.text = !mended.words.empty() ? "Give " + look.name + " " + mended.words + "."
                  : !fault.correction.empty()
                      ? fault.correction
                      : "Trim it to " + describeSizeAndPlace(RecordedBody::of(fault.mended).box, 1) + ".";
    remedy.code = mended.code;
    if (found.suitsAllStates || describeState(found).empty()) {
        return;
    }
    const auto either = finding.site.remedies.find(idOf(RecordedCause::NotFlipped));
    const std::string present = shapeInWords(look.side.body->colliders, finding.site).code;
    if (fault.cause == RecordedCause::NotFlipped) {
        remedy.text += " Do so while its art is flipped, and undo it when it is not.";
        if (either != finding.site.remedies.end() && !present.empty() && !mended.code.empty()) {
            remedy.code = withHolesFilled(either->second, {{"flipped", mended.code}, {"plain", present}});
        }
    } else if (fault.cause == RecordedCause::Shifted && found.key.turn != 0 && !found.key.isFlipped) {
        const auto centring = finding.site.remedies.find("pivot");
        remedy.text = "The art turns away from its body. Let it turn about the middle of the body.";
        remedy.code = centring != finding.site.remedies.end() ? centring->second : "";
    } else if (const auto guard = finding.site.remedies.find("picture");
               guard != finding.site.remedies.end() && found.hasOtherAnimations && !mended.code.empty() &&
               recording.animationOf(fittedPicturesOf(look.side).front().image).frame == 0 &&
               isPlainName(found.key.animation)) {
        remedy.text += " Do so only for this picture, since the line also makes the bodies of others.";
        remedy.code = withHolesFilled(guard->second, {{"name", found.key.animation}, {"code", mended.code}});
    } else {
        remedy.text += " Do so " + describeState(found) + ", and undo it afterwards.";
    }
}

} // namespace

void putIntoWords(RecordedFinding& finding, const FaultInState& found, const Recording& recording)
{
    const BodyFault& fault = found.fault;
    const BodyLook& look = *fault.look;
    const CauseTally::Example& worst = finding.tally.worst;
    const std::string subject = "The " + (finding.site.call.empty() ? "body" : finding.site.call) + " of " + look.name;
    finding.headline = worst.call.isImagined ? subject + " lies up to " + pixelsInWords(worst.error) + " off its art"
                                             : describeWrongAnswer(recording.site(worst.call.site).call, worst);
    if (const auto& suspicion = look.side.body->suspicion) {
        finding.reason = subject + " is not where its art is. " + suspicion->reason;
        finding.remedy.value().text = suspicion->remedy;
        finding.remedy.value().code = suspicion->code;
        return;
    }
    const std::string state = describeState(found);
    finding.reason = (look.side.image != ImageId::None
                          ? describeTile(look, worst.blamesB ? worst.call.b : worst.call.a)
                          : subject + " does not fit its art" + (state.empty() ? "." : " " + state + ".")) +
                     " " + fault.text;
    writeRemedy(finding, found, recording);
}

} // namespace hitscope
