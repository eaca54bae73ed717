#include "core/io/probe/pygame/object_ids.h"

#include "core/support/memo.h"

#include <unordered_map>
#include <unordered_set>

namespace hitscope {

void ObjectIds::assign(std::vector<DrawnImage>& images, const std::vector<DrawnImage>& earlier,
                       const std::function<bool(const DrawnImage&)>& isFree)
{
    std::unordered_set<ObjectId> taken;
    for (DrawnImage& image : images) {
        image.object = taken.insert(image.object).second ? image.object : ObjectId::None;
    }
    const auto passOn = [&](const auto& keyOf) {
        std::unordered_map<std::uint64_t, std::vector<ObjectId>> free;
        for (auto image = earlier.rbegin(); image != earlier.rend(); ++image) {
            if (!taken.contains(image->object) && isFree(*image)) {
                free[keyOf(*image)].push_back(image->object);
            }
        }
        for (DrawnImage& image : images) {
            const auto found = image.object == ObjectId::None && isFree(image) ? free.find(keyOf(image)) : free.end();
            if (found != free.end() && !found->second.empty()) {
                image.object = found->second.back();
                found->second.pop_back();
                taken.insert(image.object);
            }
        }
    };
    passOn([](const DrawnImage& image) { return hashAll(image.site, image.image.id, image.pose.tx, image.pose.ty); });
    passOn([](const DrawnImage& image) { return hashAll(image.site, image.name); });

    std::unordered_map<ObjectId, double> depths;
    for (const DrawnImage& image : earlier) {
        depths[image.object] = image.depth;
    }
    double below = 0;
    for (DrawnImage& image : images) {
        image.object = image.object != ObjectId::None ? image.object : fresh();
        image.depth = below = std::max(below + 1, depths[image.object]);
    }
    // Objects that keep changing places would otherwise climb for ever.
    for (std::size_t i = 0; below > 4 * static_cast<double>(images.size()) + 1000 && i < images.size(); ++i) {
        images[i].depth = static_cast<double>(i + 1);
    }
}

} // namespace hitscope
