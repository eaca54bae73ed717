#include "core/analysis/audit/misleading_art.h"

#include "core/analysis/pair_neighbourhood.h"
#include "core/scene/node_path.h"
#include "core/scene/sprite.h"
#include "core/support/text.h"

#include <set>

namespace hitscope {
namespace {

constexpr int nearlyClearAlpha = 25;

/// With room for the noise of JPEG.
bool isNearlySameColor(Color p, Color q)
{
    constexpr int noise = 12;
    return std::ranges::all_of(std::array{0, 8, 16}, [&](int shift) {
        return std::abs(static_cast<int>((p >> shift) & 0xFF) - static_cast<int>((q >> shift) & 0xFF)) <= noise;
    });
}

struct FloodedPiece {
    std::int64_t texels = 0;
    std::optional<PixelRect> box{};
};

/// Adds to `taken` the texels that are joined to (x, y) and pass the test.
template <class Test> FloodedPiece floodFrom(BitMask& taken, int x, int y, Test passes)
{
    FloodedPiece piece;
    std::vector<std::pair<int, int>> waiting;
    const auto reach = [&](int column, int row) {
        if (taken.area().contains(column, row) && !taken.test(column, row) && passes(column, row)) {
            taken.set(column, row);
            waiting.emplace_back(column, row);
        }
    };
    for (reach(x, y); !waiting.empty(); ++piece.texels) {
        const auto [column, row] = waiting.back();
        waiting.pop_back();
        unite(piece.box, PixelRect{column, row, column + 1, row + 1});
        reach(column - 1, row);
        reach(column + 1, row);
        reach(column, row - 1);
        reach(column, row + 1);
    }
    return piece;
}

/// Whether what the background leaves is one figure. A tile's pattern is many small pieces, or a rectangle in a border.
bool leavesOneFigure(BitMask taken)
{
    const std::int64_t all = taken.area().area();
    const std::int64_t rest = all - taken.count();
    FloodedPiece largest;
    forEachPixel(taken.area(), [&](int x, int y) {
        if (!taken.test(x, y)) {
            const FloodedPiece piece = floodFrom(taken, x, y, [](int, int) { return true; });
            largest = piece.texels > largest.texels ? piece : largest;
        }
    });
    return largest.box && largest.texels * 10 >= all && largest.texels * 10 >= rest * 8 &&
           largest.texels * 10 <= largest.box->area() * 9;
}

/// The leaves of an object, without tiles, which are meant to be solid.
void collectLooseLeaves(const Scene& scene, NodeId id, NodeIds& leaves)
{
    const Node& node = scene.node(id);
    if (node.hidesItself()) {
        return;
    }
    if (!node.isGroup() && !(node.shows && scene.sprite(node.shows.sprite).tileset)) {
        leaves.push_back(id);
    }
    for (const NodeId child : scene.children(id)) {
        collectLooseLeaves(scene, child, leaves);
    }
}

/// What is left of an image without its opaque background, if it has one.
std::optional<Bitmap> figureOnBackground(const Texture& texture)
{
    const auto background = opaqueBackgroundOf(texture);
    const auto colorAt = [&](int x, int y) { return background->test(x, y) ? 0 : Color{0xFF000000}; };
    return background ? std::optional(Bitmap::of(imageOver(background->area(), colorAt))) : std::nullopt;
}

std::string describeBackgrounds(const Scene& scene, NodePair pair, const Contact& reference)
{
    std::map<const Texture*, std::optional<Bitmap>> figuresOfTextures;
    std::map<NodeId, Bitmap> cleared;
    std::vector<std::string> names;
    for (const NodeId object : {pair.a, pair.b}) {
        for (const NodeId leaf : looseLeavesNear(scene, object, reference.rect())) {
            const auto* bitmap = std::get_if<Bitmap>(&scene.node(leaf).content);
            if (bitmap == nullptr) {
                continue;
            }
            const auto [figure, isNew] = figuresOfTextures.try_emplace(bitmap->texture.get());
            figure->second = isNew ? figureOnBackground(*bitmap->texture) : figure->second;
            if (figure->second) {
                cleared.emplace(leaf, *figure->second);
                names.push_back(pathOf(scene, leaf));
            }
        }
    }
    if (cleared.empty()) {
        return {};
    }
    const auto withoutBackgrounds = [&](NodeId object) {
        SolidArt art = SolidArt::visible(scene, object);
        for (Part& part : art.figure.parts) {
            if (const auto found = cleared.find(part.node); found != cleared.end()) {
                part.content = found->second;
            }
        }
        return art;
    };
    if (contactOf(withoutBackgrounds(pair.a), withoutBackgrounds(pair.b), Gap::Skipped).hit) {
        return {};
    }
    return (names.size() == 1
                ? "The image of " + names[0] + " has no transparency, so its background collides"
                : "The images of " + join(names, " and ") + " have no transparency, so their backgrounds collide") +
           ". Without the background this is a miss: make it transparent, or set a colour key.";
}

std::string describeFaintFills(const Scene& scene, NodeId object, NodeId other)
{
    std::set<const Texture*> withoutFill;
    for (const NodeId leaf : looseLeavesNear(scene, object, stageBox(scene, other))) {
        const auto* bitmap = std::get_if<Bitmap>(&scene.node(leaf).content);
        if (bitmap != nullptr && withoutFill.contains(bitmap->texture.get())) {
            continue;
        }
        const auto alpha = faintFillOf(scene.node(leaf).content, scene.solidAlpha());
        if (!alpha && bitmap != nullptr) {
            withoutFill.insert(bitmap->texture.get());
        } else if (alpha) {
            const AlphaSet only = AlphaSet().set(static_cast<std::size_t>(*alpha));
            if (contactOf({figureOf(scene, leaf), only, only}, SolidArt::visible(scene, other), Gap::Skipped).hit) {
                return pathOf(scene, object) + " has a nearly clear fill, of alpha " + std::to_string(*alpha) +
                       ", which " + pathOf(scene, other) +
                       " touches. A test that counts any alpha hits it: remove the fill.";
            }
        }
    }
    return {};
}

} // namespace

NodeIds looseLeavesNear(const Scene& scene, NodeId object, const std::optional<Rect>& area)
{
    NodeIds leaves;
    collectLooseLeaves(scene, object, leaves);
    std::erase_if(leaves, [&](NodeId leaf) { return !intersection(stageBox(scene, leaf), area); });
    return leaves;
}

std::optional<BitMask> opaqueBackgroundOf(const Texture& texture)
{
    const Image& image = texture.image();
    const int right = image.width() - 1;
    const int bottom = image.height() - 1;
    if (right < 0 || bottom < 0) {
        return std::nullopt;
    }
    const auto isBackground = [&](int x, int y) { return isNearlySameColor(image.at(x, y), image.at(0, 0)); };
    if (!isBackground(right, 0) || !isBackground(0, bottom) || !isBackground(right, bottom) ||
        !std::ranges::all_of(texture.alpha().values(), [](int alpha) { return alpha == 255; })) {
        return std::nullopt;
    }
    BitMask background(image.area());
    for (const auto& [x, y] : {std::pair(0, 0), {right, 0}, {0, bottom}, {right, bottom}}) {
        floodFrom(background, x, y, isBackground);
    }
    return leavesOneFigure(background) ? std::optional(std::move(background)) : std::nullopt;
}

std::optional<int> faintFillOf(const Content& content, int solidAlpha)
{
    const int most = std::min(nearlyClearAlpha, solidAlpha - 1);
    if (const auto* shape = std::get_if<Shape>(&content)) {
        const int alpha = alphaOf(shape->fill.value_or(0));
        return alpha >= 1 && alpha <= most ? std::optional(alpha) : std::nullopt;
    }
    if (const auto* bitmap = std::get_if<Bitmap>(&content)) {
        std::array<std::size_t, 256> counts{};
        for (const std::uint8_t alpha : bitmap->texture->alpha().values()) {
            ++counts.at(alpha);
        }
        for (int alpha = 1; alpha <= most; ++alpha) {
            if (counts.at(static_cast<std::size_t>(alpha)) * 4 > bitmap->texture->alpha().values().size()) {
                return alpha;
            }
        }
    }
    return std::nullopt;
}

std::string describeMisleadingArt(const Scene& scene, NodePair pair, const Contact& reference,
                                  const std::stop_token& stop)
{
    const auto text = withRegions(stop, [&] {
        const Scene near = cutToPair(scene, pair, 1);
        if (reference.hit) {
            return describeBackgrounds(near, pair, reference);
        }
        const std::string ofA = describeFaintFills(near, pair.a, pair.b);
        return ofA.empty() ? describeFaintFills(near, pair.b, pair.a) : ofA;
    });
    return text ? *text : "";
}

} // namespace hitscope
