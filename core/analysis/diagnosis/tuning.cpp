#include "core/analysis/diagnosis/tuning.h"

namespace hitscope {

const Option* optionWith(const Method& method, Option::Effect effect)
{
    const auto found = std::ranges::find(method.options, effect, &Option::effect);
    return found != method.options.end() ? &*found : nullptr;
}

bool setsAlpha(const Option& option)
{
    return option.effect == Option::Effect::Threshold || option.effect == Option::Effect::Tolerance ||
           option.effect == Option::Effect::AlphaBits;
}

OptionValues solidFrom(const Method& method, OptionValues values, int alpha)
{
    for (const Option& option : method.options) {
        if (option.effect == Option::Effect::Threshold) {
            values[option.id] = static_cast<double>(alpha);
        } else if (option.effect == Option::Effect::Tolerance) {
            values[option.id] = 255.0 - alpha;
        } else if (option.effect == Option::Effect::AlphaBits) {
            values[option.id] = std::round(alpha * 1000.0 / 255) / 1000;
        }
    }
    return values;
}

double numberOf(const Option& option, const OptionValues& values)
{
    const double* initial = std::get_if<double>(&option.initial);
    return valueOr(values, option.id, initial != nullptr ? *initial : 0.0);
}

} // namespace hitscope
