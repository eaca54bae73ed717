#include "core/analysis/inspection.h"
#include "core/support/text.h"
#include "tests/bench/workload.h"

#include <QApplication>
#include <iostream>

namespace hitscope::bench {
namespace {

/// Prints a Markdown table, with each peer's time as a multiple of ours in the same run.
class TableReporter : public benchmark::BenchmarkReporter {
public:
    bool ReportContext(const Context& context) override
    {
        PrintBasicContext(&std::cerr, context);
        std::cout << spriteNames()
                  << "\n\n| Work | Case | Subject | Time | Against ours | Notes |\n|---|---|---|---|---|---|\n";
        return true;
    }

    void ReportRuns(const std::vector<Run>& runs) override
    {
        const Run& best = *std::ranges::min_element(runs, {}, secondsOf);
        if (best.run_type != Run::RT_Iteration) {
            return;
        }
        const QStringList name = QString::fromStdString(best.run_name.function_name).split('/');
        const double seconds = secondsOf(best);
        double& ours = m_ours[name[0] + name[2]];
        ours = name[1] == "hitscope" ? seconds : ours;
        std::vector<std::string> notes;
        for (const auto& [what, counter] : best.counters) {
            if (what != quickestSeconds) {
                notes.push_back(what + " " + formatNumber(counter.value));
            }
        }
        std::cout << "| "
                  << join({name[0].toStdString(), name[2].toStdString(), name[1].toStdString(), describeTime(seconds),
                           name[1] != "hitscope" && ours > 0 ? formatNumber(seconds / ours, 1) + "x" : "",
                           best.error_occurred ? best.error_message : join(notes, ", ")},
                          " | ")
                  << " |" << std::endl;
    }

private:
    /// A summary of repetitions is given the longest time, so that it is never the best.
    static double secondsOf(const Run& run)
    {
        if (run.run_type != Run::RT_Iteration) {
            return std::numeric_limits<double>::max();
        }
        const auto quickest = run.counters.find(quickestSeconds);
        return quickest != run.counters.end() ? quickest->second.value : run.GetAdjustedRealTime() * 1e-9;
    }

    std::map<QString, double> m_ours;
};

} // namespace
} // namespace hitscope::bench

int main(int argc, char** argv)
{
    using namespace hitscope::bench;
    qputenv("QT_QPA_PLATFORM", "offscreen");
    benchmark::Initialize(&argc, argv);
    if (benchmark::ReportUnrecognizedArguments(argc, argv)) {
        return 2;
    }
    const QApplication application(argc, argv);
    addPairBenchmarks();
    addPygameBenchmarks();
    addHardCaseBenchmarks();
    addSceneBenchmarks();
    addToolBenchmarks();
    addLevelBenchmarks();
    addEditorBenchmarks();
    addRecordingBenchmarks();
    addProbeBenchmarks();
    TableReporter reporter;
    benchmark::RunSpecifiedBenchmarks(&reporter);
    return 0;
}
