#include "core/geometry/path_data.h"
#include "core/geometry/polyline.h"
#include "core/support/text.h"
#include "tests/support/scenes.h"
#include "tests/support/suite.h"

#include <rapidcheck.h>

namespace hitscope::testing {

class GeometryTest : public QObject {
    Q_OBJECT

private slots:
    void pathBounds_data();
    void pathBounds();
    void badPathDataNamesTheCharacter();
    void flattenedCirclesKeepTheirTolerance();
    void quarterTurnsAreExactAndClockwise();
    void aPlacementMatchesAnyMatrix();
    void numbersAsText();
};

void GeometryTest::pathBounds_data()
{
    QTest::addColumn<QString>("data");
    QTest::addColumn<QString>("bounds");
    QTest::newRow("quadratic extremum") << "M0 0 Q20 10 0 20"
                                        << "0, 0, 10 × 20";
    QTest::newRow("cubic extremum") << "M0 0 C0 40 10 40 10 0"
                                    << "0, 0, 10 × 30";
    QTest::newRow("smooth quadratic") << "M0 0 Q5 10 10 0 T20 0"
                                      << "0, -5, 20 × 10";
    QTest::newRow("smooth cubic") << "M0 0 C0 4 10 4 10 0 s10 -4 10 0"
                                  << "0, -3, 20 × 6";
    QTest::newRow("relative and implicit") << "m1 1 2 0 0 2h-1v3z l-4-.5"
                                           << "-3, 0.5, 6 × 5.5";
    QTest::newRow("clockwise half circle") << "M0 0 A5 5 0 0 1 10 0"
                                           << "0, -5, 10 × 5";
    QTest::newRow("small arc") << "M0 0 A5 5 0 0 1 6 0"
                               << "0, -1, 6 × 1";
    QTest::newRow("large arc, packed flags") << "M0 0 a5 5 0 106 0"
                                             << "-2, 0, 10 × 9";
    QTest::newRow("radii too small") << "M0 0 A1 2 0 0 0 10 0"
                                     << "0, 0, 10 × 10";
    QTest::newRow("lone move") << "M0 0 L1e1 1 M50 50"
                               << "0, 0, 10 × 1";
    QTest::newRow("blank") << " "
                           << "none";
}

void GeometryTest::pathBounds()
{
    QFETCH(QString, data);
    QTEST(shown(parsePathData(data.toStdString())->bounds()), "bounds");
}

void GeometryTest::badPathDataNamesTheCharacter()
{
    for (const auto& [data, message] :
         std::map<std::string, const char*>{{"L1 1", "character 1: path data must start with M"},
                                            {"M0 0 L5", "character 8: the command L needs another number"},
                                            {"M0 0 X", "character 6: expected a path command"},
                                            {"M0 1e999", "character 4: numbers must be finite"},
                                            {"M0 0Z 1", "character 7"},
                                            {"M0 0 A1 1 0 2 0 1 1", "flags"}}) {
        VERIFY_CONTAINS(parsePathData(data).error().message(), message);
    }
}

void GeometryTest::flattenedCirclesKeepTheirTolerance()
{
    for (const double radius : {0.1, 10.0, 5000.0}) {
        forEachEdge(flatten(Path::ellipse(Rect{}.grown(radius)), 0.01), false, [&](Point from, Point to) {
            QVERIFY(std::abs(length(from) - radius) < 1e-9);
            QVERIFY(radius - length((from + to) / 2) <= 0.01);
        });
    }
}

void GeometryTest::quarterTurnsAreExactAndClockwise()
{
    QCOMPARE(Matrix::rotation(-270), (Matrix{0, 1, -1, 0, 0, 0}));
}

void GeometryTest::aPlacementMatchesAnyMatrix()
{
    QVERIFY(rc::check([](unsigned seed) {
        RandomScenes random(seed);
        const Placement plain = random.placement();
        const Matrix product = random.placement().toMatrix() * plain.toMatrix();
        RC_ASSERT(isNear(plain.matching(product).toMatrix(), product));
        RC_ASSERT(isNear(*product.inverse() * product, Matrix{}));
        RC_ASSERT(isNear(plain.withPivot({3, -4}).toMatrix(), plain.toMatrix()));
        RC_ASSERT(isNear(plain.matching(plain.toMatrix()).scale, plain.scale));
    }));
}

void GeometryTest::numbersAsText()
{
    QCOMPARE(formatNumber(-0.001), "0");
    QCOMPARE(formatNumber(100), "100");
    QCOMPARE(formatCount(1234567, "pixel"), "1,234,567 pixels");
    QVERIFY(!parseNumber("nan") && !parseNumber("1e999") && !parseNumber("1,5") && !parseNumber(""));
}

const bool geometryTestAdded = addSuite<GeometryTest>("geometry");

} // namespace hitscope::testing

#include "geometry_test.moc"
