#pragma once

#include "core/collision/query.h"
#include "core/scene/collider.h"

// What the engines that test bodies share: naming one collider of a scene, and changing it.
namespace hitscope::engines {

/// A collider, by the node that has it and its index among collidersOf that node.
struct ColliderAddress {
    NodeId owner = NodeId::Stage;
    std::size_t index = 0;
};

/// Its name or, without one, its kind and number, as the method `colliders` gives them.
Penetration::Collider namedCollider(const Node& collider, ColliderAddress address);

/// The collider, in the node or the sprite that holds it. The reference is good until the scene is next copied or
/// changed.
Node& editCollider(Scene& scene, ColliderAddress address);

/// Adds bits to the layers and to the masks of all the colliders of a node.
void addLayerBits(Scene& scene, NodeId owner, std::uint32_t layer, std::uint32_t collidesWith);

/// The number, from 1, of the lowest layer in a mask. 1 for an empty mask.
int lowestLayerOf(std::uint32_t bits);

inline std::uint32_t bitOfLayer(int number)
{
    return 1U << static_cast<unsigned>(number - 1);
}

} // namespace hitscope::engines
