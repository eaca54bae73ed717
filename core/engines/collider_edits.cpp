#include "core/engines/collider_edits.h"

#include "core/scene/sprite_edits.h"

#include <bit>
#include <stdexcept>

namespace hitscope::engines {

Penetration::Collider namedCollider(const Node& collider, ColliderAddress address)
{
    if (!collider.name.empty()) {
        return {address.owner, collider.name};
    }
    return {address.owner,
            std::string(colliderKindName(shapeOfCollider(collider).kind)) + " " + std::to_string(address.index + 1)};
}

Node& editCollider(Scene& scene, ColliderAddress address)
{
    for (const ColliderScope& scope : colliderScopesOf(scene, address.owner)) {
        const std::size_t count = collidersIn(scene, scope).size();
        if (address.index < count) {
            return editColliders(scene, scope)[address.index];
        }
        address.index -= count;
    }
    throw std::out_of_range("the node has no such collider");
}

void addLayerBits(Scene& scene, NodeId owner, std::uint32_t layer, std::uint32_t collidesWith)
{
    const std::size_t count = collidersOf(scene, owner).size();
    for (std::size_t index = 0; index < count; ++index) {
        Node& collider = editCollider(scene, {owner, index});
        ColliderTraits traits = *collider.traits;
        traits.layer |= layer;
        traits.collidesWith |= collidesWith;
        collider.traits = traits;
    }
}

int lowestLayerOf(std::uint32_t bits)
{
    return bits == 0 ? 1 : std::countr_zero(bits) + 1;
}

} // namespace hitscope::engines
