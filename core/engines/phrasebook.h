#pragma once

#include "core/collision/method.h"
#include "core/engines/point_test.h"
#include "core/scene/collider.h"

namespace hitscope {

/// A shape that a remedy can give an object as its body.
enum class BodyKind { Box, CentredCircle, Circle, Capsule, Polygon };

/// A test that a game on some engine can change to.
struct TestChoice {
    /// A repair undoes one mistake. A cheap test compares simple shapes, and an exact one pixels or outlines.
    enum class Role { Repair, Cheap, Exact };

    Role role = Role::Cheap;
    /// The id of a method, and the options to set on it.
    std::string method{};
    OptionValues options{};
    /// An order to the programmer, as a sentence.
    std::string text{};
    /// The bodies that this test can be given.
    std::vector<BodyKind> bodies{};
    /// Of a repair: it is tried only in place of these methods, and only for these causes.
    std::vector<std::string> replaces{};
    Causes mends{};
    /// Of a repair that is not a change of the call: its lines, with {0} and {1} for the two names.
    std::string code{};
};

/// One of the pair, as a game's code knows it.
struct GameObject {
    /// An identifier in any of the engines' languages.
    std::string name{};
    /// Its image or, without one, the box of its art, in its own space.
    Rect image{};
    /// From its own space to the world.
    Matrix toWorld{};
    /// Its one body, if it has one.
    std::optional<ColliderShape> body{};
    /// Whether the remedy changes that body.
    bool isEdited = false;
    NodeId id = NodeId::Stage;

    /// The box of its body, from the top left of its image, in its own pixels or as both are drawn.
    [[nodiscard]] Rect bodyInImage() const;
    [[nodiscard]] Rect bodyAsDrawn() const;
};

/// The test that a game is to make once it has taken a remedy.
struct GameTest {
    const Method& method;
    const OptionValues& values;
    GameObject a{};
    GameObject b{};
    /// False if only bodies change, so the game's call stays as it is.
    bool isNewCall = true;
    /// The scene of the two objects, without and with the remedy.
    const Scene* before = nullptr;
    const Scene* after = nullptr;

    /// An option's value as text, or as a number.
    [[nodiscard]] std::string option(std::string_view id) const;
    [[nodiscard]] double number(std::string_view id, double fallback = 0) const;
};

/// The changes that a game on one engine can make, in that engine's words.
struct Phrasebook {
    std::vector<TestChoice> tests{};
    /// At least two: the usual test against a box, and the one against the shape.
    std::vector<PointTest> pointTests{};
    /// Lines to paste. Empty where the change is not made in code.
    std::string (*writeTest)(const GameTest&) = nullptr;
    /// The line that makes an image's background transparent. Null if the engine has none.
    std::string (*writeColorKey)(const std::string& name, Color background) = nullptr;
};

/// For a game whose engine is not known, and for one that is only known to test colliders.
const Phrasebook& generalPhrasebook();
const Phrasebook& colliderPhrasebook();

/// hitTestPoint, without and with its shape flag.
std::vector<PointTest> flashPointTests();

/// The tests of a plain box, for an engine in which games write that test by hand.
std::vector<TestChoice> plainBoxRepairs();

/// A node's name as an identifier that is no keyword. Nothing of the name can end up as code.
std::string identifierFor(std::string_view name);

/// `pattern`, with each "{0}", "{1}" and so on replaced by that word. The words are not searched for more.
std::string filledIn(std::string_view pattern, const std::vector<std::string>& words);

/// "4, 2", for the arguments of a call.
std::string asArguments(std::initializer_list<double> numbers);

} // namespace hitscope
