#pragma once

#include "core/collision/query.h"
#include "core/scene/tree.h"

#include <QTest>
#include <random>

// Small scenes for tests, random ones for properties, and a plain reference to hold the scan converter against.
namespace hitscope::testing {

Node rectNode(double x, double y, double width, double height);
Node ellipseNode(double x, double y, double width, double height);
Node pathNode(const std::string& data);
/// Texel (x, y) has the alpha that `alphaAt` gives.
Node bitmapNode(double x, double y, int width, int height, const std::function<int(int, int)>& alphaAt);
Node groupNode(double x = 0, double y = 0);

/// Reads the text of a scene's `nodes` list, without its brackets.
Scene sceneOf(const QByteArray& nodes);
NodeId at(const Scene& scene, std::string_view path);

struct Pair {
    Scene scene{};
    NodeId a{};
    NodeId b{};

    static Pair of(Node first, Node second);
    [[nodiscard]] Query query(Trace* trace = nullptr) const { return {scene, a, b, trace}; }
};

/// Seeded scenes of nested shapes and bitmaps near the origin, some of them on pixel edges and centres.
class RandomScenes {
public:
    explicit RandomScenes(unsigned seed) : m_random(seed) {}

    double between(double least, double most) { return std::uniform_real_distribution(least, most)(m_random); }
    int upTo(int most) { return std::uniform_int_distribution(0, most)(m_random); }
    Placement placement();
    NodeId addObject(Scene& scene, NodeId parent, int depth);
    Pair pair();

private:
    Node leaf();

    std::mt19937 m_random;
    int m_named = 0;
};

/// Whether the node's art is solid at a stage point, worked out for that point alone. Hidden children are left out.
/// It takes paths of straight lines only.
bool plainSolid(const Scene& scene, NodeId id, Point stage, int threshold);

bool isNear(Point p, Point q, double tolerance = 1e-9);
bool isNear(const std::optional<Rect>& p, const std::optional<Rect>& q, double tolerance = 1e-9);
bool isNear(const Matrix& p, const Matrix& q);

/// "x, y, width × height" or "none", to compare and to show.
QString shown(const std::optional<Rect>& rect);

} // namespace hitscope::testing
