#include "core/engines/phrasebook.h"

#include "core/engines/phaser/arcade_body.h"
#include "core/support/text.h"

namespace hitscope {
namespace {

using engines::phaser::ArcadeRules;
using engines::phaser::ArcadeSprite;

/// The arguments of setOffset, which choose between two values on each axis on which the offset follows a mirror.
std::string offsetArguments(const GameObject& object, const ArcadeSprite& sprite, const ArcadeRules& rules, Point unit)
{
    const Rect box = object.bodyInImage();
    const Point followed =
        rules.offsetFollows ? sprite.offsetThatFollows(box.moved(object.image.topLeft())) : box.topLeft();
    const auto along = [&](double Point::*axis, const std::string& letter) {
        const std::string plain = formatNumber(box.topLeft().*axis * unit.*axis);
        const std::string mirrored = formatNumber(followed.*axis * unit.*axis);
        const std::string isMirrored =
            object.name + (rules.mirrorsByScale ? ".scale" + letter + " < 0" : ".flip" + letter);
        return plain == mirrored ? plain : isMirrored + " ? " + mirrored + " : " + plain;
    };
    return along(&Point::x, "X") + ", " + along(&Point::y, "Y");
}

/// Empty if the remedy changes nothing of this object.
std::string writeArcadeBody(const GameTest& test, GameObject object)
{
    const ArcadeRules rules = ArcadeRules::from(test.values);
    const ArcadeSprite sprite =
        test.after != nullptr ? ArcadeSprite::of(*test.after, object.id, rules) : ArcadeSprite{};
    if (!object.body || (object.body->kind != ColliderKind::Box && object.body->kind != ColliderKind::Circle)) {
        object.isEdited = false;
        object.body = shapeOfCollider(boxCollider(object.image));
    }
    // A dynamic body counts in the frame's pixels. A static one counts in the world's, and must be told to move.
    const Point unit =
        sprite.isStatic ? Point{std::abs(sprite.pose.scale.x), std::abs(sprite.pose.scale.y)} : Point{1, 1};
    const std::string offset = offsetArguments(object, sprite, rules, unit);
    const Rect box = object.bodyInImage();
    std::string calls;
    if (object.isEdited && object.body->kind == ColliderKind::Circle) {
        calls = ".setCircle(" + formatNumber(box.width() / 2 * unit.x) + ", " + offset + ")";
    } else if (object.isEdited) {
        calls =
            ".setSize(" + asArguments({box.width() * unit.x, box.height() * unit.y}) + ").setOffset(" + offset + ")";
    } else if (test.isNewCall && offset != offsetArguments(object, sprite, {}, unit)) {
        calls = ".setOffset(" + offset + ")";
    }
    return calls.empty() ? "" : object.name + ".body" + calls + (sprite.isStatic ? ".reset();" : ";");
}

std::string writeArcadeBodies(const GameTest& test)
{
    std::vector<std::string> lines{writeArcadeBody(test, test.a), writeArcadeBody(test, test.b)};
    std::erase(lines, "");
    // Of the changes that edit no body and no offset, only the refresh is left.
    if (lines.empty() && test.after != nullptr) {
        for (const GameObject* object : {&test.a, &test.b}) {
            const ArcadeSprite sprite = ArcadeSprite::of(*test.after, object->id, {});
            if (sprite.isStatic && sprite.isScaledOrRotated()) {
                lines.push_back(object->name + ".refreshBody();");
            }
        }
    }
    return join(lines, "\n");
}

std::vector<TestChoice> arcadeChoices()
{
    using Role = TestChoice::Role;
    const std::string method = "phaser-arcade";
    const OptionValues following{{"offset-follows", true}};
    const std::string follow = "Set the body's offset again each time that the sprite is mirrored.";
    const std::vector<BodyKind> bodies{BodyKind::Box, BodyKind::CentredCircle, BodyKind::Circle};
    return {{.role = Role::Repair,
             .method = method,
             .options = {{"refreshed", true}},
             .text = "Call refreshBody() after scaling or rotating a sprite that has a static body.",
             .replaces = {method},
             .mends = {Cause::StaleBody}},
            {.role = Role::Repair,
             .method = method,
             .options = following,
             .text = follow,
             .replaces = {method},
             .mends = {Cause::LooseFit, Cause::TightFit}},
            {Role::Cheap, method, {}, {}, bodies},
            {Role::Cheap, method, following, follow, bodies}};
}

} // namespace

Phrasebook phaserPhrasebook()
{
    return {arcadeChoices(),
            {{.title = "The hit area of setInteractive",
              .advice = "Use the frame as the hit area.",
              .code = "{0}.setInteractive();",
              .takesFarEdges = true},
             {.title = "The pixel-perfect hit area of setInteractive",
              .advice = "Make the hit area pixel-perfect, from alpha {1} up.",
              .code = "{0}.setInteractive({ pixelPerfect: true, alphaTolerance: {1} });",
              .method = "mask",
              .options = {{"threshold", 1.0}},
              .takesAlpha = true}},
            writeArcadeBodies};
}

} // namespace hitscope
