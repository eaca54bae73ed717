#include "core/collision/flash/display_object.h"
#include "core/collision/grid.h"
#include "tests/support/scenes.h"
#include "tests/support/suite.h"

#include <rapidcheck.h>

namespace hitscope::testing {

class GridTest : public QObject {
    Q_OBJECT

private slots:
    void cellsAreCutShortAndTheTraceIsWhole();
    void tracingChangesNothingAndSamplesAreHitTestPoint();
    void badAndExcessivePrecisionsAreRefused();
    void touchingBoxesLeaveNoCell();
};

void GridTest::cellsAreCutShortAndTheTraceIsWhole()
{
    const Pair pair = Pair::of(rectNode(0, 0, 12, 7), pathNode("M12 0 V7 H0 Z"));
    Trace trace;
    const Answer answer = testGrid(pair.query(&trace), 5);
    QCOMPARE(trace.grid->xs, (std::vector{2.5, 7.5, 11.0}));
    QCOMPARE(trace.grid->ys, (std::vector{2.5, 6.0}));
    QCOMPARE(trace.grid->samples.values(),
             (std::vector{Sample::A, Sample::A, Sample::Both, Sample::Both, Sample::Both, Sample::Both}));
    QCOMPARE(trace.grid->stop, 2);
    QCOMPARE(answer.point, (Point{11, 2.5}));
    QCOMPARE(answer.work.count, 3);
    VERIFY_CONTAINS(trace.caption(trace.grid->firstStep + 1), "Sample 2 at (7.5, 2.5) hits only A");
}

void GridTest::tracingChangesNothingAndSamplesAreHitTestPoint()
{
    QVERIFY(rc::check([](unsigned seed) {
        const Pair pair = RandomScenes(seed).pair();
        Trace trace;
        const Answer traced = testGrid(pair.query(&trace), 3);
        const Answer plain = testGrid(pair.query(), 3);
        RC_ASSERT(traced.point == plain.point && traced.work.count == plain.work.count);
        for (std::int64_t i = 0; trace.grid && i < trace.grid->samples.area().area(); ++i) {
            const auto hits = [&](NodeId id) {
                return flash::hitTestPoint(pair.scene, id, trace.grid->pointOf(i), true) ? 1 : 0;
            };
            RC_ASSERT(static_cast<int>(trace.grid->samples.values()[static_cast<std::size_t>(i)]) ==
                      hits(pair.a) + 2 * hits(pair.b));
        }
    }));
}

void GridTest::badAndExcessivePrecisionsAreRefused()
{
    const Pair pair = Pair::of(rectNode(0, 0, 100, 100), rectNode(0, 0, 100, 100));
    for (const double precision : {0.0, -1.0, qQNaN(), qInf(), 1e-300}) {
        QVERIFY(!testGrid(pair.query(), precision).hit.has_value());
    }
}

void GridTest::touchingBoxesLeaveNoCell()
{
    QCOMPARE(testGrid(Pair::of(rectNode(0, 0, 10, 10), rectNode(10, 0, 10, 10)).query()).work.count, 0);
}

const bool gridTestAdded = addSuite<GridTest>("grid");

} // namespace hitscope::testing

#include "grid_test.moc"
