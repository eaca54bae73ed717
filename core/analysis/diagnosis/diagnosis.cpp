#include "core/analysis/diagnosis/diagnosis.h"

#include "core/analysis/method_table.h"
#include "core/support/text.h"

namespace hitscope {
namespace {

std::string withLowerInitial(std::string text)
{
    text.front() = static_cast<char>(std::tolower(static_cast<unsigned char>(text.front())));
    return text;
}

/// "the pixel mask test". A title that holds a name, or a comma, is quoted as it is.
std::string testInSentence(const Method& method)
{
    if (method.title.find_first_not_of("abcdefghijklmnopqrstuvwxyz ", 1) != std::string::npos) {
        return "the test \"" + method.title + "\"";
    }
    return "the " + withLowerInitial(method.title) + (method.title.ends_with(" test") ? "" : " test");
}

/// "the sample spacing to 4 px", from the title "Sample spacing (px)".
std::string settingInSentence(const Option& option, const OptionValue& value)
{
    const std::size_t bracket = option.title.find(" (");
    const std::string name = withLowerInitial(option.title.substr(0, bracket));
    if (const auto* on = std::get_if<bool>(&value)) {
        return "\"" + option.title + "\" to " + (*on ? "on" : "off");
    }
    const std::string text = formatOption(value);
    return "the " + name + " to " + (text.empty() ? "the world" : text) + (option.title.ends_with("(px)") ? " px" : "");
}

/// Why there is no fix to offer. Can throw a RegionFailure.
std::string explainNoFix(const Contact& reference)
{
    if (reference.margin(2) >= 1) {
        return "Only " + testInSentence(methodWith(&Method::isReference)) + " is right here.";
    }
    return reference.hit ? "The overlap is thinner than a pixel, so every pixel test misses it."
                         : "The gap is narrower than a pixel, so every pixel test misses it.";
}

class OptionSearch {
public:
    OptionSearch(const Case& wrong, Causes causes) : m_case(wrong), m_causes(causes) {}

    /// Tunes the options, on top of `base`.
    [[nodiscard]] std::optional<Fix> tune(const OptionValues& base) const
    {
        if (!base.empty() && isRight(base)) {
            return fixWith(base, {});
        }
        std::optional<Fix> fix;
        if ((m_causes & Causes{Cause::ClearPixels, Cause::FaintPixels, Cause::AlphaBitmask}).any()) {
            fix =
                optionWith(m_case.method, Option::Effect::AlphaBits) != nullptr ? tuneBits(base) : tuneThreshold(base);
        }
        if (!fix && m_case.reference.hit) {
            fix = tuneSpacing(base);
        }
        return !fix && m_causes.has(Cause::LooseFit) ? tuneCount(base) : fix;
    }

    /// The remedy of each option that is not already set to it.
    [[nodiscard]] OptionValues remedies() const
    {
        OptionValues changes;
        for (const Option& option : m_case.method.options) {
            if (option.remedy != OptionValue() && option.remedy != valueOf(option, m_case.values)) {
                changes[option.id] = option.remedy;
            }
        }
        return changes;
    }

private:
    [[nodiscard]] Answer runWith(OptionValues changes) const
    {
        changes.insert(m_case.values.begin(), m_case.values.end());
        return m_case.method.run(m_case.query(), changes);
    }
    [[nodiscard]] bool isRight(const OptionValues& changes) const
    {
        return runWith(changes).hit == m_case.reference.hit;
    }

    [[nodiscard]] Fix fixWith(const OptionValues& changes, const std::string& range) const
    {
        return {&m_case.method, changes, describeSettings(m_case.method, changes, range)};
    }

    /// The least change toward the scene's solidAlpha that is enough.
    [[nodiscard]] std::optional<Fix> tuneThreshold(const OptionValues& base) const
    {
        const auto at = [&](int alpha) { return solidFrom(m_case.method, base, alpha); };
        int right = m_case.scene.solidAlpha();
        if (std::ranges::none_of(m_case.method.options, setsAlpha) || !isRight(at(right))) {
            return std::nullopt;
        }
        // Bisecting is too slow where each threshold means fitting a stand-in again, or drawing a large window.
        constexpr std::int64_t slowToDraw = 20'000;
        if (const SolidRule rule = m_case.ruleFor(m_case.pair.a);
            rule.standIn || (rule.composites && m_case.answer.work.count > slowToDraw)) {
            return fixWith(at(right), {});
        }
        for (int wrong = m_case.reference.hit ? 256 : -1; std::abs(right - wrong) > 1;) {
            const int middle = (right + wrong) / 2;
            (isRight(at(middle)) ? right : wrong) = middle;
        }
        const bool isTolerance = optionWith(m_case.method, Option::Effect::Tolerance) != nullptr;
        return fixWith(at(right), isTolerance == m_case.reference.hit ? " or higher" : " or lower");
    }

    /// Tries the bit masks whose set bits are all at the top, since only those act as thresholds.
    [[nodiscard]] std::optional<Fix> tuneBits(const OptionValues& base) const
    {
        for (const int bits : {128, 192, 224, 240, 248, 252, 254, 255}) {
            const OptionValues changes = solidFrom(m_case.method, base, bits);
            if ((bits == 128 || bits <= m_case.scene.solidAlpha()) && isRight(changes)) {
                return fixWith(changes, {});
            }
        }
        return std::nullopt;
    }

    [[nodiscard]] std::optional<Fix> tuneSpacing(OptionValues changes) const
    {
        constexpr std::int64_t manySamples = 50'000;
        const Option* option = optionWith(m_case.method, Option::Effect::SampleSpacing);
        Answer answer;
        for (const double spacing : {32.0, 16.0, 8.0, 4.0, 3.0, 2.0, 1.0, 0.5, 0.25, 0.125, 0.0625}) {
            if (option == nullptr || spacing >= numberOf(*option, m_case.values) ||
                (spacing < 1 && answer.work.count > manySamples)) {
                continue;
            }
            changes[option->id] = spacing;
            answer = runWith(changes);
            if (answer.isHit()) {
                return fixWith(changes, {});
            }
        }
        return std::nullopt;
    }

    [[nodiscard]] std::optional<Fix> tuneCount(OptionValues changes) const
    {
        const Option* option = optionWith(m_case.method, Option::Effect::ShapeCount);
        for (const double count : {4, 8, 16, 32}) {
            if (option != nullptr && count > numberOf(*option, m_case.values)) {
                changes[option->id] = count;
                if (isRight(changes)) {
                    return fixWith(changes, {});
                }
            }
        }
        return std::nullopt;
    }

    const Case& m_case;
    Causes m_causes;
};

/// A change of the method's options that addresses the causes, or else the cheapest method that is right here with
/// its `settings`. Nothing if only `exact` is right.
std::optional<Fix> findFix(const Case& wrong, Causes causes, const MethodSettings& settings, const Engine* engine)
{
    const OptionSearch search(wrong, causes);
    const OptionValues remedies = search.remedies();
    const bool remediesFirst =
        (causes & Causes{Cause::EmptyBox, Cause::WrongCorner, Cause::MixedSpaces, Cause::IgnoredTransform}).any();
    for (const bool remedied : {remediesFirst, !remediesFirst}) {
        if (auto fix =
                remedied && remedies.empty() ? std::nullopt : search.tune(remedied ? remedies : OptionValues())) {
            return fix;
        }
    }
    std::multimap<int, const Method*> byCost;
    for (const Method& other : methods()) {
        byCost.emplace(other.costRank, &other);
    }
    for (const auto& [rank, other] : byCost) {
        if (other != &wrong.method && !other->isReference && (engine == nullptr || engine->has(*other)) &&
            other->run(wrong.query(), other->valuesIn(settings)).hit == wrong.reference.hit) {
            return Fix{other, {}, "Use " + testInSentence(*other) + ", the cheapest that is right here."};
        }
    }
    return std::nullopt;
}

} // namespace

std::string describeSettings(const Method& method, const OptionValues& changes, const std::string& range)
{
    std::vector<std::string> parts;
    for (const auto& [id, value] : changes) {
        const Option& option = *method.findOption(id);
        parts.push_back(settingInSentence(option, value) + (setsAlpha(option) ? range : ""));
    }
    return "Set " + join(parts, " and ") + ".";
}

Result<Diagnosis> diagnose(const Case& wrong, const MethodSettings& settings, const Engine* engine)
{
    auto found = withRegions(wrong.stop, [&] {
        Experiments experiments(wrong);
        const Causes causes = experiments.findCauses();
        const bool isOfSetup = (causes & setupCauses).any();
        Diagnosis diagnosis;
        if (!isOfSetup) {
            diagnosis.fix = findFix(wrong, causes, settings, engine);
            diagnosis.blames = assignBlame(wrong, experiments.testedContact());
        }
        for (int i = 0; i < causeCount; ++i) {
            if (const auto cause = static_cast<Cause>(i); causes.has(cause)) {
                diagnosis.findings.push_back(describeCause(wrong, experiments, cause, causes));
            }
        }
        if (!isOfSetup && !diagnosis.fix && !diagnosis.findings.empty() && engine == nullptr) {
            diagnosis.findings.back().text += " " + explainNoFix(wrong.reference);
        }
        return diagnosis;
    });
    if (found && found->findings.empty()) {
        return Error{.cause = "None of the known causes explains this verdict."};
    }

    return found;
}

} // namespace hitscope
