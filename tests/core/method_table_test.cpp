#include "core/analysis/method_table.h"
#include "tests/support/scenes.h"
#include "tests/support/suite.h"

namespace hitscope::testing {

class MethodTableTest : public QObject {
    Q_OBJECT

private slots:
    void everyMethodAnswersAlikeWithATraceAndExplainsEachStep();
    void everyInitialValueReadsBack();
};

void MethodTableTest::everyMethodAnswersAlikeWithATraceAndExplainsEachStep()
{
    for (unsigned seed = 0; seed < 60; ++seed) {
        Pair pair = RandomScenes(seed).pair();
        if (seed % 10 == 0) {
            pair.scene.edit(pair.a) =
                seed % 20 == 0 ? Node{.content = pair.scene.node(pair.a).content, .placement = {.scale = {0, 1}}}
                               : pair.scene.node(pair.a);
            pair.b = seed % 30 == 0 ? pair.scene.add(NodeId::Stage, groupNode()) : pair.b;
        }
        for (const Method& method : methods()) {
            Trace trace;
            const Answer plain = method.run(pair.query());
            const Answer traced = method.run(pair.query(&trace));
            QVERIFY2(plain.hit == traced.hit && plain.rect == traced.rect && plain.work.count == traced.work.count,
                     method.id.c_str());
            QVERIFY2(plain.hit ? trace.stepCount() > 0 : !plain.reason.empty(), method.id.c_str());
            for (std::int64_t step = 0; step < trace.stepCount(); ++step) {
                QVERIFY(trace.caption(step).ends_with('.'));
            }
        }
    }
}

void MethodTableTest::everyInitialValueReadsBack()
{
    for (const Method& method : methods()) {
        for (const Option& option : method.options) {
            QVERIFY(*option.parse(formatOption(option.initial)) == option.initial);
        }
    }
}

const bool methodTableTestAdded = addSuite<MethodTableTest>("method_table");

} // namespace hitscope::testing

#include "method_table_test.moc"
