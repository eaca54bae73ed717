#include "core/analysis/method_table.h"

#include "core/analysis/colliders/collider_method.h"
#include "core/analysis/reference/exact.h"
#include "core/collision/bitmap.h"
#include "core/collision/blend.h"
#include "core/collision/bounds.h"
#include "core/collision/circles.h"
#include "core/collision/engines/flixel.h"
#include "core/collision/engines/gamemaker.h"
#include "core/collision/engines/pygame.h"
#include "core/collision/grid.h"
#include "core/collision/mask.h"
#include "core/collision/published/blend_original.h"
#include "core/collision/published/gilbert.h"
#include "core/collision/published/grid_original.h"
#include "core/collision/published/skinner.h"
#include "core/support/text.h"

namespace hitscope {
namespace {

template <class Row> std::string listIds(const std::vector<Row>& rows)
{
    std::vector<std::string> ids(rows.size());
    std::ranges::transform(rows, ids.begin(), &Row::id);
    return join(ids, ", ");
}

} // namespace

const std::vector<Method>& methods()
{
    static const std::vector<Method> table{
        boundsMethod(),    bitmapMethod(),        gridMethod(),      blendMethod(),   circlesMethod(),
        maskMethod(),      exactMethod(),         collidersMethod(), pygameMethod(),  flixelMethod(),
        gamemakerMethod(), blendOriginalMethod(), skinnerMethod(),   gilbertMethod(), gridOriginalMethod(),
    };
    return table;
}

const std::vector<const Method*>& methodsByCost()
{
    static const std::vector<const Method*> ranked = [] {
        // Those that are not named here follow in the table's order.
        const std::array<std::string, 6> cheapest{"bounds", "mask", "circles", "bitmap", "blend", "grid"};
        std::vector<const Method*> all;
        for (const Method& method : methods()) {
            if (method.id != "exact") {
                all.push_back(&method);
            }
        }
        std::ranges::stable_sort(all, {},
                                 [&](const Method* method) { return std::ranges::find(cheapest, method->id); });
        return all;
    }();
    return ranked;
}

Result<const Method*> findMethod(std::string_view id)
{
    const auto found = std::ranges::find(methods(), id, &Method::id);
    if (found == methods().end()) {
        return Error{.cause = "there is no method \"" + std::string(id) + "\"; the methods are " + listIds(methods())};
    }
    return &*found;
}

Status setOption(MethodSettings& settings, std::string_view key, std::string_view text)
{
    const std::size_t dot = key.find('.');
    if (dot == std::string_view::npos) {
        return Error{.cause = "an option is named METHOD.OPTION, as in grid.precision"};
    }
    const auto method = findMethod(key.substr(0, dot));
    if (!method) {
        return method.error();
    }
    const Method& row = **method;
    const Option* option = row.findOption(key.substr(dot + 1));
    if (option == nullptr) {
        return Error{.cause = row.id + " has no option \"" + std::string(key.substr(dot + 1)) + "\"" +
                              (row.options.empty() ? "" : "; its options are " + listIds(row.options))};
    }
    const auto value = option->parse(text);
    if (!value) {
        return value.error();
    }
    settings[row.id][option->id] = *value;
    return Done{};
}

} // namespace hitscope
