#include "core/analysis/reference/cluster_union.h"

#include "core/collision/broad_phase.h"

#include <map>
#include <numeric>

namespace hitscope {

Region unionByClusters(const std::vector<Region>& regions, const std::vector<std::optional<Rect>>& boxes)
{
    // Boxes that meet more often than this lie in a heap, which leaves nothing to gain.
    constexpr std::size_t mostPairsForABox = 16;
    IndexPairs pairs;
    if (!BoxSweep(onCallingThread).find(boxes, pairs, mostPairsForABox * boxes.size())) {
        return Region::unionOf(regions);
    }
    // Following these links from any region leads to the first of its cluster.
    std::vector<std::size_t> links(regions.size());
    std::iota(links.begin(), links.end(), 0);
    const auto firstOf = [&](std::size_t i) {
        while (links[i] != i) {
            i = links[i] = links[links[i]];
        }
        return i;
    };
    for (const IndexPair& pair : pairs) {
        const std::size_t one = firstOf(pair.first);
        const std::size_t other = firstOf(pair.second);
        links[std::max(one, other)] = std::min(one, other);
    }
    std::map<std::size_t, std::vector<Region>> clusters;
    for (std::size_t i = 0; i < regions.size(); ++i) {
        clusters[firstOf(i)].push_back(regions[i]);
    }
    if (clusters.size() < 2) {
        return Region::unionOf(regions);
    }
    Polygons all;
    for (const auto& cluster : clusters) {
        std::ranges::move(Region::unionOf(cluster.second).polygons(), std::back_inserter(all));
    }
    return Region(all);
}

} // namespace hitscope
