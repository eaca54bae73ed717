#include "core/geometry/path_data.h"
#include "tests/bench/plain_scan.h"
#include "tests/bench/workload.h"

#include <random>

// The inputs on which the kernel has the least to drop, and the cost of preparing an asset.
namespace hitscope::bench {
namespace {

Figure figureOfArt(const Content& content)
{
    return {{{.content = content}}, {}};
}

/// Both objects turn together by a random angle, and B is shifted by up to `play` px, so they stay as they are laid
/// out.
std::vector<Pose> interlockedPoses(Point offset, Point play, bool turned)
{
    std::mt19937 random(1);
    std::uniform_real_distribution unit(-1.0, 1.0);
    std::vector<Pose> poses(64);
    for (Pose& pose : poses) {
        pose[0] = Matrix::rotation(turned ? unit(random) * 180 : 0);
        pose[1] = pose[0] * Matrix::translation(
                                offset + Point{std::round(unit(random) * play.x), std::round(unit(random) * play.y)});
    }
    return poses;
}

void addCase(const std::string& name, const Figure& a, const Figure& b, const std::vector<Pose>& poses)
{
    add("hard", "hitscope", name, [=](benchmark::State& state) {
        timePoses(state, poses, [first = Body(a, threshold), second = Body(b, threshold)](const Pose& pose) mutable {
            first.place(pose[0]);
            second.place(pose[1]);
            return overlaps(first, second);
        });
    });
}

void addAgainstPlainScan(const std::string& name, const Bitmap& a, const Bitmap& b, const std::vector<Pose>& poses)
{
    addCase(name, figureOfArt(a), figureOfArt(b), poses);
    add("hard", "plain vectorised scan", name, [=](benchmark::State& state) {
        timePoses(state, poses,
                  [first = ScannedSprite(a.texture->alpha()), second = ScannedSprite(b.texture->alpha())](
                      const Pose& pose) { return plainScan(first, pose[0], second, pose[1]); });
    });
}

void addInterlocked(const std::string& name, const Bitmap& a, const Bitmap& b, Point offset, Point play)
{
    addCase(name + ", moved", figureOfArt(a), figureOfArt(b), interlockedPoses(offset, play, false));
    addAgainstPlainScan(name + ", turned", a, b, interlockedPoses(offset, play, true));
}

Figure star()
{
    std::vector<Point> corners;
    corners.reserve(24);
    for (int i = 0; i < 24; ++i) {
        corners.push_back(Matrix::rotation(15.0 * i).map({i % 2 == 0 ? 50.0 : 25.0, 0}));
    }
    return figureOfArt(Shape{
        .geometry = *Geometry::fromPathData(polylineData(corners, true)), .stroke = 0xFF000000, .strokeWidth = 2});
}

/// A sprite in each of `depth` nested groups, which curl into a spiral.
Figure deepGroup(int depth)
{
    Scene scene;
    NodeId group = NodeId::Stage;
    for (int level = 0; level < depth; ++level) {
        group = scene.add(group, {.placement = {.position = {60, 0}, .rotation = 20, .scale = {0.98, 0.98}}});
        scene.add(group, {.content = sprites(1)[0]});
    }
    return figureOf(scene, NodeId::Stage);
}

} // namespace

void addHardCaseBenchmarks()
{
    const Bitmap ring =
        paintedBitmap(1000, 1000, [](int x, int y) { return std::abs(std::hypot(x - 500, y - 500) - 470) < 30; });
    addInterlocked("sprite inside a 1,000 px ring", ring, sprites(1)[0], {450, 460}, {260, 260});
    const Bitmap comb = paintedBitmap(512, 512, [](int x, int) { return x % 16 < 6; });
    addInterlocked("512 px combs, 2 px apart", comb, comb, {8, 0}, {0, 20});
    std::mt19937 random(1);
    const Bitmap noise = paintedBitmap(512, 512, [&](int, int) { return random() % 2 == 0; });
    const Bitmap opposite = paintedBitmap(512, 512, [&](int x, int y) { return noise.texture->alpha().at(x, y) == 0; });
    addInterlocked("512 px noise and its negative", noise, opposite, {}, {});
    for (const auto& [how, map] :
         {std::pair{"at a right angle and half a pixel", Matrix::translation({0.5, 0.5}) * Matrix::rotation(90)},
          {"turned at a fifth of the size", Matrix::rotation(30) * Matrix::scaling(0.2, 0.2)},
          {"enlarged by half", Matrix::scaling(1.5, 1.5)}}) {
        addAgainstPlainScan(std::string("512 px noise and its negative, ") + how, noise, opposite, {{map, map}});
    }
    addCase("512 px noise, any pose", figureOfArt(noise), figureOfArt(noise),
            turnedPoses(noise.texture->box(), noise.texture->box()));
    const Figure ellipse = figureOfArt(Shape{Geometry::ellipse({100, 60})});
    addCase("stroked star and ellipse", star(), ellipse, turnedPoses(*star().box(), *ellipse.box()));
    const Figure spiral = deepGroup(64);
    addCase("two groups, 64 deep with 64 sprites", spiral, spiral, turnedPoses(*spiral.box(), *spiral.box(), 512));

    for (const int zoom : zooms) {
        add("preparation", "hitscope", std::to_string(zoom) + "x", [zoom](benchmark::State& state) {
            const AlphaPlane& alpha = sprites(zoom)[0].texture->alpha();
            while (state.KeepRunning()) {
                benchmark::DoNotOptimize(DiscBounds(Silhouette(alpha, threshold)));
            }
            state.counters["bytes a texel"] =
                static_cast<double>(Silhouette(alpha, threshold).bytes()) / static_cast<double>(alpha.area().area());
        });
    }
}

} // namespace hitscope::bench
