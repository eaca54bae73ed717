#include "core/io/godot/sprite_nodes.h"

#include "core/support/limits.h"

namespace hitscope::tscn {
namespace {

/// Of a larger sheet, only the cells that are shown or animated become frames.
constexpr int mostListedCells = 1024;

int columnsOf(const Object& state)
{
    return state.integer("hframes", 1, 1, limits::imageSide);
}

int cellCountOf(const Object& state)
{
    return columnsOf(state) * state.integer("vframes", 1, 1, limits::imageSide);
}

int cellIndexOf(const Object& state)
{
    if (state.has("frame_coords")) {
        const Point cell = state.point("frame_coords");
        return toPixel(cell.y * columnsOf(state) + cell.x);
    }
    return toPixel(state.number("frame", 0));
}

/// Adds the frame unless the sprite has its picture at that pivot.
std::size_t placeOfFrame(SpriteAsset& sprite, SpriteFrame frame)
{
    const auto known = std::ranges::find_if(sprite.frames, [&](const SpriteFrame& other) {
        return other.bitmap == frame.bitmap && other.pivot == frame.pivot;
    });
    if (known != sprite.frames.end()) {
        return static_cast<std::size_t>(known - sprite.frames.begin());
    }
    while (sprite.findFrame(frame.name)) {
        frame.name += " (" + std::to_string(sprite.frames.size()) + ")";
    }
    sprite.frames.push_back(std::move(frame));
    return sprite.frames.size() - 1;
}

/// The values that the tracks give at this time. Before its first key, a track has that key's value.
Section valuesAt(const AnimationTracks& animation, double time)
{
    Section values;
    for (const Track& track : animation.tracks) {
        const auto after = track.keys.upper_bound(time);
        values.properties.insert_or_assign(track.property,
                                           (after == track.keys.begin() ? after : std::prev(after))->second);
    }
    return values;
}

/// The cell at which a track that runs through frames arrives next, if there is one.
std::optional<int> nextCellAfter(const AnimationTracks& animation, double time)
{
    const auto track = std::ranges::find(animation.tracks, "frame", &Track::property);
    if (track == animation.tracks.end() || !track->isContinuous || track->keys.upper_bound(time) == track->keys.end()) {
        return std::nullopt;
    }
    return toPixel(track->keys.upper_bound(time)->second.number());
}

void addAnimationTo(SpriteAsset& sprite, SpriteAnimation animation)
{
    if (!animation.frames.empty() && !animation.name.empty() && !sprite.findAnimation(animation.name)) {
        sprite.animations.push_back(std::move(animation));
    }
}

} // namespace

SpriteNodes::SpriteNodes(const TreeNode& root, Scene& scene, Textures& textures, Reading& reading)
    : m_scene(scene), m_textures(textures), m_reading(reading), m_tracks(pictureTracksOf(root, reading)),
      m_snapsToPixels(reading.project.settings("rendering").boolean("2d/snap/snap_2d_transforms_to_pixel", false))
{
}

std::optional<Node> SpriteNodes::artOf(const TreeNode& node)
{
    std::vector<const char*> key;
    const auto addToKey = [&](const Value* value) { key.push_back(value != nullptr ? value->text().data() : nullptr); };
    for (const char* property : {"texture", "sprite_frames", "animation", "frame", "frame_coords", "hframes", "vframes",
                                 "region_enabled", "region_rect", "centered", "offset", "flip_h", "flip_v"}) {
        addToKey(node.find(property));
    }
    for (const TreeNode* above = &node; above != nullptr; above = above->parent) {
        if (above->has("texture_repeat")) {
            addToKey(above->find("texture_repeat"));
        }
    }
    for (const AnimationTracks& animation : m_tracks[&node]) {
        addToKey(&animation.tracks.front().keys.begin()->second);
    }
    const auto [entry, isNew] = m_known.try_emplace(key);
    if (!isNew) {
        return entry->second;
    }
    Frames frames = node.type == "Sprite2D" ? framesOfSprite(node) : framesOfAnimatedSprite(node);
    if (frames.sprite.frames.empty()) {
        return std::nullopt;
    }
    m_reading.countNodes(std::ssize(frames.sprite.frames), *node.sections.front());
    const SpriteFrame& shown = frames.sprite.frames.at(frames.shown);
    Node art{
        .content = shown.bitmap,
        .placement = {.scale = {node.boolean("flip_h", false) ? -1.0 : 1.0, node.boolean("flip_v", false) ? -1.0 : 1.0},
                      .pivot = *shown.pivot}};
    if (frames.sprite.frames.size() > 1) {
        frames.sprite.name = node.parent != nullptr ? node.parent->name + " " + node.name : node.name;
        art.shows = {m_scene.addSprite(std::move(frames.sprite)), static_cast<std::uint32_t>(frames.shown)};
    }
    return entry->second = std::move(art);
}

SpriteNodes::Frames SpriteNodes::framesOfAnimatedSprite(const TreeNode& node)
{
    const auto library = m_reading.resource(node, "sprite_frames");
    if (library && !library->asset.isEmpty()) {
        m_reading.warn(node, "SpriteFrames in a binary file are left out; save them as .tres");
    }
    if (!library || !library->has("animations")) {
        return {};
    }
    Frames frames;
    bool isShown = false;
    for (const Value& entry : library->find("animations")->items()) {
        SpriteAnimation animation{entry.at("name") ? entry.at("name")->string() : ""};
        const double speed = entry.at("speed") ? entry.at("speed")->number() : 5;
        for (const Value& step : entry.at("frames") ? entry.at("frames")->items() : std::vector<Value>()) {
            SpriteFrame frame = frameOfStep(node, step, speed);
            frame.name = animation.name + " " + std::to_string(animation.frames.size());
            animation.frames.push_back(placeOfFrame(frames.sprite, std::move(frame)));
        }
        if (animation.name == node.string("animation", "default") && !animation.frames.empty()) {
            const int last = static_cast<int>(animation.frames.size()) - 1;
            frames.shown = animation.frames.at(static_cast<std::size_t>(std::clamp(node.integer("frame", 0), 0, last)));
            isShown = true;
        }
        addAnimationTo(frames.sprite, std::move(animation));
    }
    if (!isShown && !frames.sprite.frames.empty()) {
        m_reading.warn(node, "the saved animation has no frames, so the first frame of another is shown");
    }
    return frames;
}

SpriteFrame SpriteNodes::frameOfStep(const TreeNode& node, const Value& step, double speed)
{
    // Before 4.0's release, a frame was a bare texture.
    const bool isBare = !step.text().starts_with('{');
    const auto texture = isBare ? std::optional(step) : step.at("texture");
    const auto picture = texture ? m_textures.load(*texture, node) : std::nullopt;
    SpriteFrame frame = frameOf(node, picture.value_or(Picture{m_textures.clearBitmap(), {}, {1, 1}}));
    if (const double steps = !isBare && step.at("duration") ? step.at("duration")->number() : 1; speed > 0) {
        frame.duration = std::clamp(1000 * steps / speed, 1.0, 1e6);
    }
    return frame;
}

SpriteNodes::Frames SpriteNodes::framesOfSprite(const TreeNode& node)
{
    Frames frames;
    const int count = cellCountOf(node);
    // Godot refuses a frame that the sheet lacks, and stays at the first.
    const int saved = cellIndexOf(node) >= 0 && cellIndexOf(node) < count ? cellIndexOf(node) : 0;
    const bool listsAll = count <= mostListedCells && m_tracks[&node].empty();
    for (int index = listsAll ? 0 : saved; index < (listsAll ? count : saved + 1); ++index) {
        if (auto frame = cellOf(node, node, index)) {
            const std::size_t place = placeOfFrame(frames.sprite, std::move(*frame));
            frames.shown = index == saved ? place : frames.shown;
        }
    }
    if (!frames.sprite.frames.empty()) {
        for (const AnimationTracks& animation : m_tracks[&node]) {
            addAnimation(node, animation, frames.sprite);
        }
    }
    return frames;
}

void SpriteNodes::addAnimation(const TreeNode& node, const AnimationTracks& animation, SpriteAsset& sprite)
{
    std::set<double> times;
    for (const Track& track : animation.tracks) {
        for (const auto& key : track.keys) {
            times.insert(key.first);
        }
    }
    SpriteAnimation played{animation.name};
    for (auto time = times.begin(); time != times.end(); ++time) {
        const Section values = valuesAt(animation, *time);
        Object state{node.type, node.sections};
        state.sections.push_back(&values);
        const int first = std::clamp(cellIndexOf(state), 0, cellCountOf(state) - 1);
        const int next = std::clamp(nextCellAfter(animation, *time).value_or(first), 0, cellCountOf(state) - 1);
        const int steps = std::clamp(std::abs(next - first), 1, mostListedCells);
        const double end = std::next(time) != times.end() ? *std::next(time) : animation.length;
        m_reading.countNodes(steps, *node.sections.front());
        for (int step = 0; step < steps; ++step) {
            if (auto frame = cellOf(node, state, first + (next < first ? -step : step))) {
                frame->name = animation.name + " " + std::to_string(played.frames.size());
                frame->duration = std::clamp(1000 * (end - *time) / steps, 1.0, 1e6);
                played.frames.push_back(placeOfFrame(sprite, std::move(*frame)));
            }
        }
    }
    addAnimationTo(sprite, std::move(played));
}

std::optional<SpriteFrame> SpriteNodes::cellOf(const TreeNode& node, const Object& state, int index)
{
    const auto whole = state.has("texture") ? m_textures.load(*state.find("texture"), node) : std::nullopt;
    if (!whole) {
        return std::nullopt;
    }
    const auto [corner, size] =
        state.boolean("region_enabled", false) ? state.rect("region_rect") : std::pair(Point{}, whole->size);
    if (size.x < 0 || size.y < 0) {
        m_reading.warn(node, "a region of negative size is not read, so this art is left out");
        return std::nullopt;
    }
    const int columns = columnsOf(state);
    const int rows = cellCountOf(state) / columns;
    const int row = index / columns;
    const Point cell{size.x / columns, size.y / rows};
    const Point offset{cell.x * (index % columns), cell.y * row};
    SpriteFrame frame = frameOf(state, m_textures.cut(*whole, corner + offset, cell, repeatOf(node), node));
    frame.name = std::to_string(index);
    return frame;
}

SpriteFrame SpriteNodes::frameOf(const Object& state, const Picture& picture) const
{
    Point corner = state.point("offset") - (state.boolean("centered", true) ? picture.size / 2 : Point{});
    if (m_snapsToPixels) {
        corner = {std::floor(corner.x + 0.5), std::floor(corner.y + 0.5)};
    }
    // A flip mirrors the picture within its rectangle, and leaves the offset as it is.
    const Point origin{state.boolean("flip_h", false) ? corner.x + picture.size.x : -corner.x,
                       state.boolean("flip_v", false) ? corner.y + picture.size.y : -corner.y};
    return {.bitmap = picture.bitmap, .pivot = origin - picture.corner};
}

Beyond SpriteNodes::repeatOf(const TreeNode& node) const
{
    if (const int own = node.integer("texture_repeat", 0, 0, 3); own != 0) {
        return static_cast<Beyond>(own);
    }
    if (node.parent != nullptr) {
        return repeatOf(*node.parent);
    }
    const Object rendering = m_reading.project.settings("rendering");
    return static_cast<Beyond>(1 + rendering.integer("textures/canvas_textures/default_texture_repeat", 0, 0, 2));
}

} // namespace hitscope::tscn
