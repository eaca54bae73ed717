#include "core/scene/physics_words.h"

#include "core/support/text.h"

namespace hitscope {
namespace {

constexpr std::array<std::string_view, 5> bodyKindNames{"", "area", "static", "character", "rigid"};

} // namespace

std::string_view bodyKindName(BodyTraits::Kind kind)
{
    return bodyKindNames.at(static_cast<std::size_t>(kind));
}

std::optional<BodyTraits::Kind> bodyKindNamed(std::string_view name)
{
    const auto* found = std::ranges::find(bodyKindNames, name);
    return found != bodyKindNames.end() ? std::optional(static_cast<BodyTraits::Kind>(found - bodyKindNames.begin()))
                                        : std::nullopt;
}

std::string describeLayers(const Scene& scene, std::uint32_t bits)
{
    if (bits == 0 || bits == ColliderTraits::allLayers) {
        return bits == 0 ? "no layer" : "every layer";
    }
    std::vector<std::string> layers;
    for (int number = 1; number <= collisionLayerCount; ++number) {
        if ((bits >> (number - 1) & 1U) != 0) {
            const auto name = scene.layerNames().find(number);
            layers.push_back(std::to_string(number) +
                             (name != scene.layerNames().end() ? " (\"" + name->second + "\")" : ""));
        }
    }
    const std::string last = layers.back();
    layers.pop_back();
    return layers.empty() ? "layer " + last : "layers " + join(layers, ", ") + " and " + last;
}

} // namespace hitscope
