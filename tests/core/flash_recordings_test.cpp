#include "core/collision/flash/bitmap_data.h"
#include "core/collision/flash/display_object.h"
#include "tests/support/scenes.h"
#include "tests/support/suite.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace hitscope::testing {

class FlashRecordingsTest : public QObject {
    Q_OBJECT

    static Color colorOf(const QJsonValue& hex) { return hex.toString().toUInt(nullptr, 16); }
    static Point pointOf(const QJsonValue& pair) { return {pair[0].toDouble(), pair[1].toDouble()}; }
    static Rect rectOf(const QJsonValue& list)
    {
        return Rect::spanning(pointOf(list), pointOf(list) + Point{list[2].toDouble(), list[3].toDouble()});
    }

    static Shape shapeOf(const QJsonValue& drawing)
    {
        const auto paint = [&](const char* key) {
            return drawing[key].isString() ? std::optional(colorOf(drawing[key])) : std::nullopt;
        };
        return {*Geometry::fromPathData(drawing["path"].toString().toStdString()), paint("fill"),
                drawing["fillRule"] == "nonzero" ? FillRule::NonZero : FillRule::EvenOdd, paint("stroke"),
                drawing["strokeWidth"].toDouble()};
    }

    /// A recorded node has drawings and children, so it becomes a group with a leaf for each drawing.
    static NodeId add(Scene& scene, NodeId parent, const QJsonValue& recorded)
    {
        Node node{.name = recorded["name"].toString("root").toStdString(), .visible = recorded["visible"].toBool(true)};
        if (const QJsonValue m = recorded["matrix"]; m.isArray()) {
            node.placement.matrix = Matrix{m[0].toDouble(), m[1].toDouble(), m[2].toDouble(),
                                           m[3].toDouble(), m[4].toDouble(), m[5].toDouble()};
        }
        const NodeId id = scene.add(parent, node);
        for (const QJsonValue drawing : recorded["draw"].toArray()) {
            scene.add(id, {.content = shapeOf(drawing)});
        }
        std::map<QString, NodeId> children;
        for (const QJsonValue child : recorded["children"].toArray()) {
            children[child["name"].toString()] = add(scene, id, child);
        }
        for (const QJsonValue child : recorded["children"].toArray()) {
            if (child["mask"].isString()) {
                static_cast<void>(
                    *scene.setMask(children.at(child["name"].toString()), children.at(child["mask"].toString())));
            }
        }
        return id;
    }

    [[nodiscard]] flash::BitmapData bitmapOf(const QJsonValue& name) const
    {
        const QJsonValue recorded = m_file["bitmaps"][name.toString()];
        flash::BitmapData bitmap(recorded["width"].toInt(), recorded["height"].toInt(),
                                 recorded["transparent"].toBool());
        for (int y = 0; y < bitmap.area().height(); ++y) {
            for (int x = 0; x < bitmap.area().width(); ++x) {
                bitmap.setPixel32(x, y, colorOf(recorded["rows"][y][x]));
            }
        }
        return bitmap;
    }

    [[nodiscard]] bool bitmapCasePasses(const QJsonValue& test) const
    {
        const flash::BitmapData bitmap = bitmapOf(test["bitmap"]);
        const Point first = pointOf(test["firstPoint"]);
        const int threshold = test["threshold"].toInt();
        if (test["op"] == "getColorBoundsRect") {
            return bitmap.getColorBoundsRect(colorOf(test["mask"]), colorOf(test["color"]), test["findColor"].toBool())
                       .toRect() == rectOf(test["expected"]);
        }
        if (test["op"] == "bitmapHitTestBitmap") {
            return test["expected"] == bitmap.hitTest(first, threshold, bitmapOf(test["secondBitmap"]),
                                                      pointOf(test["secondPoint"]), test["secondThreshold"].toInt(1));
        }
        return test["expected"] == (test["op"] == "bitmapHitTestRect"
                                        ? bitmap.hitTest(first, threshold, rectOf(test["rect"]))
                                        : bitmap.hitTest(first, threshold, pointOf(test["point"])));
    }

    [[nodiscard]] bool sceneCasePasses(const QJsonValue& test) const
    {
        Scene scene;
        const NodeId root = add(scene, NodeId::Stage, m_file["scenes"][test["scene"].toString()]);
        const auto node = [&](const char* key) {
            return at(scene, scene.node(root).name + "/" + test[key].toString().toStdString());
        };
        const QString op = test["op"].toString();
        const double tolerance = test["tolerance"].toDouble(1e-6);
        const Point point = pointOf(test["point"]);
        if (op == "hitTestPoint") {
            return test["expected"] == flash::hitTestPoint(scene, node("target"),
                                                           flash::localToGlobal(scene, root, point),
                                                           test["shapeFlag"].toBool());
        }
        if (op == "hitTestObject") {
            return test["expected"] == flash::hitTestObject(scene, node("target"), node("other"));
        }
        if (op == "getBounds" || op == "getRect") {
            const auto box = op == "getRect" ? flash::getRect(scene, node("target"), node("space"))
                                             : flash::getBounds(scene, node("target"), node("space"));
            return isNear(box.value_or(Rect{}), rectOf(test["expected"]), tolerance);
        }
        const std::map<QString, Point (*)(const Scene&, NodeId, Point)> conversions{
            {"localToGlobal", flash::localToGlobal}, {"globalToLocal", flash::globalToLocal}};
        return isNear(conversions.at(op)(scene, node("target"), point), pointOf(test["expected"]), tolerance);
    }

    /// Results recorded from Flash Player, from the regression suite of the Ruffle project (MIT or Apache-2.0).
    const QJsonDocument m_file = QJsonDocument::fromJson(readBytes(sharedPath("reference/flash-cases.json")));

private slots:
    void everyRecordingIsReproduced();
};

void FlashRecordingsTest::everyRecordingIsReproduced()
{
    SKIP_WITHOUT_SHARED_FILES();
    QByteArrayList failed;
    const QJsonArray cases = m_file["cases"].toArray();
    for (const QJsonValue test : cases) {
        bool passes = false;
        if (test["op"] == "setX") {
            passes = flash::storedPosition(test["value"].toDouble()) == test["expected"].toDouble();
        } else {
            passes = test["bitmap"].isString() ? bitmapCasePasses(test) : sceneCasePasses(test);
        }
        if (!passes) {
            failed.append(QJsonDocument(test.toObject()).toJson(QJsonDocument::Compact));
        }
    }
    QVERIFY(cases.size() >= 237);
    QVERIFY2(failed.isEmpty(), failed.join('\n').constData());
}

const bool flashRecordingsTestAdded = addSuite<FlashRecordingsTest>("flash_recordings");

} // namespace hitscope::testing

#include "flash_recordings_test.moc"
