#include "core/render/picture.h"
#include "tests/support/scenes.h"
#include "tests/support/suite.h"
#include "tests/ui/window_driver.h"
#include "ui/canvas/stage_picture.h"
#include "ui/canvas/stage_scene.h"
#include "ui/document/transforms.h"

#include <QGraphicsItem>

namespace hitscope::testing {

class StagePictureTest : public QObject {
    Q_OBJECT

    /// 20 x 20 flipped tiles of 8 pixels, each with these alphas.
    static Scene tiles(const std::function<int(int, int)>& alphaAt);
    static int largestDifference(const QImage& p, const QImage& q);

private slots:
    void stampsDrawWhatQPainterDraws();
    void tilesLeaveNoSeamsAtAnyZoom();
    void editsAndPansGiveWhatAFreshPictureGives();
    void aDraggedTileLeavesNoTrail();
    void movingMostOfAStageGivesWhatAFreshOneGives();
};

Scene StagePictureTest::tiles(const std::function<int(int, int)>& alphaAt)
{
    Scene scene;
    for (int i = 0; i < 400; ++i) {
        const int row = i / 20;
        Node tile = bitmapNode(i % 20 * 8 + 4, row * 8 + 4, 8, 8, alphaAt);
        tile.placement.pivot = {4, 4};
        tile.placement.rotation = i % 4 * 90;
        tile.placement.scale.x = i % 3 == 0 ? -1 : 1;
        scene.add(NodeId::Stage, tile);
    }
    return scene;
}

int StagePictureTest::largestDifference(const QImage& p, const QImage& q)
{
    int largest = 0;
    for (qsizetype i = 0; i < p.sizeInBytes(); ++i) {
        largest = std::max(largest, std::abs(p.constBits()[i] - q.constBits()[i]));
    }
    return largest;
}

void StagePictureTest::stampsDrawWhatQPainterDraws()
{
    Scene scene = tiles([](int x, int y) { return x * 30 + y * 5; });
    Node cover = bitmapNode(30, 40, 50, 60, [](int x, int) { return x * 5; });
    cover.alpha = 0.6;
    scene.add(NodeId::Stage, cover);
    StagePicture picture;
    picture.setFigure(figureOf(scene, NodeId::Stage));
    const PictureFrame frame{Rect::fromSize(-5, 10, 150, 100), 2};
    QVERIFY(largestDifference(picture.image(frame.fromStage(), {300, 200}), renderArt(scene, NodeId::Stage, frame)) <=
            3);
}

void StagePictureTest::tilesLeaveNoSeamsAtAnyZoom()
{
    StagePicture picture;
    picture.setFigure(figureOf(tiles([](int, int) { return 100; }), NodeId::Stage));
    for (const double zoom : {0.07, 0.1875, 0.3125, 0.7, 1.0625, 3.3}) {
        const int side = toPixel(160 * zoom) - 1;
        const QImage& image = picture.image({zoom, 0, 0, zoom, -0.5, -0.5}, {side, side});
        for (int i = 0; i < side * side; ++i) {
            QCOMPARE(qAlpha(image.pixel(i % side, i / side)), 100);
        }
    }
}

void StagePictureTest::editsAndPansGiveWhatAFreshPictureGives()
{
    Scene scene = tiles([](int x, int y) { return x * 30 + y * 5; });
    const NodeId shape = scene.add(NodeId::Stage, rectNode(20, 20, 50, 30));
    RandomScenes random(3);
    StagePicture kept;
    kept.setFigure(figureOf(scene, NodeId::Stage));
    Matrix view = Matrix::scaling(2, 2);
    for (int step = 0; step < 40; ++step) {
        for (int edits = random.upTo(6); edits > 0; --edits) {
            const NodeId id = edits == 2 ? shape : static_cast<NodeId>(1 + random.upTo(399));
            scene.edit(id).placement = {.position = {random.upTo(150) * 1.0, random.upTo(150) * 1.0},
                                        .rotation = id == shape ? 0 : random.between(0, 360)};
            kept.setPart(figureOf(scene, id).parts.at(0));
        }
        view = Matrix::translation({random.upTo(40) - 20.0, random.upTo(40) - 20.0}) * view;
        StagePicture fresh;
        fresh.setFigure(figureOf(scene, NodeId::Stage));
        QCOMPARE(largestDifference(kept.image(view, {250, 200}), fresh.image(view, {250, 200})), 0);
    }
}

void StagePictureTest::aDraggedTileLeavesNoTrail()
{
    WindowDriver driver;
    driver.window.document().replace(tiles([](int, int) { return 255; }), {});
    const QColor art = driver.colorAt({82, 82});
    QVERIFY(driver.colorAt({-13, 82}) != art);
    driver.drag({82, 82}, {-13, 82});
    driver.key(Qt::Key_Escape);
    QCOMPARE(driver.colorAt({-13, 82}), art);
    QVERIFY(driver.colorAt({82, 82}) != art);
}

void StagePictureTest::movingMostOfAStageGivesWhatAFreshOneGives()
{
    Scene scene = tiles([](int x, int y) { return 20 + x * 25 + y * 5; });
    const NodeIds all(scene.children(NodeId::Stage).begin(), scene.children(NodeId::Stage).end());
    Document document;
    document.replace(scene, {});
    StageScene kept(document);
    QWidget view;
    const auto pictureOf = [&](StageScene& stage) {
        QImage unused(1, 1, QImage::Format_ARGB32_Premultiplied);
        QPainter painter(&unused);
        painter.scale(2, 2);
        stage.setPanes({{0, 0, 250, 200}});
        stage.items().front()->paint(&painter, nullptr, &view);
        return stage.art()->copy();
    };
    RandomScenes random(4);
    for (int step = 0; step < 30; ++step) {
        NodeIds moved = all;
        std::erase_if(moved, [&](NodeId) { return step % 3 != 0 && random.upTo(40) == 0; });
        // Quarters are half pixels of the picture, which cannot be scrolled.
        const Point shift = Point{random.upTo(20) - 10.0, random.upTo(20) - 10.0} / (step % 5 == 0 ? 4 : 2);
        QVERIFY(document.apply("Move", [&](EditState& state) {
            moveOnStage(state.scene, moved, shift);
            state.scene.edit(moved.back()).alpha = step % 7 == 0 ? 0.5 : 1;
            return Done{};
        }));
        StageScene fresh(document);
        QCOMPARE(largestDifference(pictureOf(kept), pictureOf(fresh)), 0);
        const Point at{random.between(20, 140), random.between(20, 140)};
        QVERIFY(kept.leafAt(at, 2) == fresh.leafAt(at, 2));
    }
}

const bool stagePictureTestAdded = addSuite<StagePictureTest>("stage_picture");

} // namespace hitscope::testing

#include "stage_picture_test.moc"
