#include "tests/support/program.h"
#include "tests/support/suite.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QTemporaryDir>

namespace hitscope::testing {

class CrowdCommandsTest : public QObject {
    Q_OBJECT

    [[nodiscard]] QJsonObject run(const QString& line) const { return runHitscopeForJson(line, m_folder.path()); }

    QTemporaryDir m_folder;

private slots:
    void initTestCase();
    void pairs();
    void arena();
    void refusals();
};

void CrowdCommandsTest::initTestCase()
{
    writeBytes(m_folder.filePath("s.hitscope"), R"({"hitscope": 1, "nodes": [
        {"name": "z", "type": "rect", "width": 10, "height": 10, "x": 290},
        {"name": "a/b", "type": "ellipse", "width": 40, "height": 40, "x": -36, "y": -36},
        {"name": "floor", "type": "rect", "width": 300, "height": 6}]})");
    writeBytes(m_folder.filePath("empty"), R"({"hitscope": 1, "nodes": []})");
    writeBytes(m_folder.filePath("far"),
               R"({"hitscope": 1, "nodes": [{"type": "rect", "width": 1, "height": 1, "x": 9e8}]})");
}

void CrowdCommandsTest::pairs()
{
    const QJsonValue hit = QJsonArray{"z", "floor"};
    const QJsonObject mask = run("pairs s.hitscope");
    QCOMPARE(mask["pairs"].toArray(), QJsonArray{hit});
    QVERIFY(mask["seconds"].isDouble());
    QCOMPARE(run("pairs s.hitscope --method bounds").value("pairs").toArray(),
             (QJsonArray{hit, QJsonArray{"a\\/b", "floor"}}));
    const QJsonObject grid = run("pairs s.hitscope --broad-phase proximity --cell 50");
    QCOMPARE(grid["pairs"], QJsonValue(QJsonArray()));
    QCOMPARE(grid["lost"].toArray(), QJsonArray{hit});
    QCOMPARE(run("pairs s.hitscope --broad-phase proximity --cell 290").value("pairs").toArray(), QJsonArray{hit});
    VERIFY_CONTAINS(run("pairs s.hitscope --method bitmap").value("stderr").toString().toStdString(),
                    "needs two bitmaps");
    QCOMPARE(run("pairs empty").value("pairs"), QJsonValue(QJsonArray()));
}

void CrowdCommandsTest::arena()
{
    const auto counts = [this](const QString& line) {
        QJsonObject result = run(line);
        result.remove("seconds");
        result.remove("seed");
        return result;
    };
    const QJsonObject bounds = counts("arena --seed 7 --frames 80 --method bounds");
    QCOMPARE(bounds["frames"].toInt(), 80);
    QVERIFY(bounds["falsePositives"].toInt() > 0);
    QCOMPARE(counts("arena --seed 7 --frames 80 --method bounds"), bounds);
    QVERIFY(counts("arena --seed 8 --frames 80 --method bounds") != bounds);
    const QJsonArray comparison =
        run("arena --frames 2 --count 4 --scene s.hitscope --compare").value("comparison").toArray();
    QCOMPARE(comparison.first()["method"].toString(), "bounds");

    const QJsonObject wrong = run("arena --method bounds --until-wrong w.hitscope").value("wrong").toObject();
    const QJsonObject again =
        run("test w.hitscope --method bounds " + wrong["a"].toString() + " " + wrong["b"].toString());
    QCOMPARE(again["results"][0]["verdict"].toString(), "false-positive");
}

void CrowdCommandsTest::refusals()
{
    const std::map<QString, QString> cases{{"pairs s.hitscope --broad-phase tree", "sweep and proximity"},
                                           {"pairs s.hitscope --broad-phase proximity --cell 0", "--cell"},
                                           {"pairs far", "past the limit"},
                                           {"arena --count 1", "--count"},
                                           {"arena --objects cats", "sprites or shapes"},
                                           {"arena --scene empty", "empty: the scene has no visible object"},
                                           {"arena --scene s.hitscope --until-wrong s.hitscope", "overwritten"}};
    for (const auto& [line, message] : cases) {
        const QJsonObject result = run(line);
        VERIFY_CONTAINS(result["stderr"].toString().toStdString(), message);
        QCOMPARE(result["status"].toInt(), 2);
    }
}

const bool crowdCommandsTestAdded = addSuite<CrowdCommandsTest>("crowd_commands");

} // namespace hitscope::testing

#include "crowd_commands_test.moc"
