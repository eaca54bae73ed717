#include "core/io/probe/pygame/layers.h"

#include "core/scene/placement.h"

namespace hitscope {
namespace {

using DrawingsByLayer = std::map<int, std::vector<const ProbeFrame::Drawing*>>;

/// Each layer is taken once, where it is first shown, so a layer that is drawn on itself ends the walk.
void collectLayer(const DrawingsByLayer& layers, int layer, const Matrix& toRoot, std::map<int, Matrix>& reached,
                  std::vector<DrawnImage>& images, int nesting = 0)
{
    constexpr int deepest = 16;
    const auto found = layers.find(layer);
    if (found == layers.end() || nesting > deepest || !reached.try_emplace(layer, toRoot).second) {
        return;
    }
    for (const ProbeFrame::Drawing* drawing : found->second) {
        if (drawing->image.id != ImageId::None) {
            images.push_back(
                {ObjectId::None, drawing->image, toRoot * drawing->pose, drawing->site, drawing->owner, drawing->name});
        } else {
            collectLayer(layers, drawing->shownLayer, toRoot * drawing->pose, reached, images, nesting + 1);
        }
    }
}

} // namespace

FlatFrame flattenLayers(const ProbeFrame& frame, const std::function<bool(OwnerId)>& isTested)
{
    DrawingsByLayer layers;
    std::map<int, std::pair<int, int>> weights;
    for (const ProbeFrame::Drawing& drawing : frame.drawings) {
        layers[drawing.layer].push_back(&drawing);
        weights[drawing.layer].first += isTested(drawing.owner) ? 1 : 0;
        ++weights[drawing.layer].second;
    }
    FlatFrame flat{.view = Rect::spanning({}, frame.screen)};
    std::map<int, Matrix> reached;
    collectLayer(layers, 0, {}, reached, flat.images);
    // A layer that never reaches the screen was only being prepared, unless tested things are drawn on it.
    std::erase_if(weights,
                  [&](const auto& entry) { return !reached.contains(entry.first) && entry.second.first == 0; });
    const auto main = std::ranges::max_element(weights, {}, [](const auto& entry) { return entry.second; });
    if (main == weights.end() || main->first == 0) {
        return flat;
    }
    const auto toMain = reached.contains(main->first) ? reached.at(main->first).inverse() : std::nullopt;
    if (!toMain) {
        flat = {};
        reached.clear();
        collectLayer(layers, main->first, {}, reached, flat.images);
        return flat;
    }
    for (DrawnImage& image : flat.images) {
        const Matrix pose = *toMain * image.pose;
        image.pose = {tidy(pose.a), 0, 0, tidy(pose.d), tidy(pose.tx), tidy(pose.ty)};
    }
    flat.view = toMain->mapBox(*flat.view);
    return flat;
}

} // namespace hitscope
