#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// Numbers as text and back, whatever the locale.
namespace hitscope {

/// Rounded to at most `decimals` places, without trailing zeros or "-0".
std::string formatNumber(double value, int decimals = 2);

/// The shortest text that reads back as the same double.
std::string formatExact(double value);

/// "1 sample", "12,000 samples". `noun` is singular and takes a plain "s".
std::string formatCount(std::int64_t count, std::string_view noun);

/// The whole of `text` as a finite number.
std::optional<double> parseNumber(std::string_view text);

std::string join(const std::vector<std::string>& items, std::string_view separator);

/// The candidate that `word` is most likely a misspelling of, if any is close.
std::optional<std::string> nearestWord(std::string_view word, const std::vector<std::string>& candidates);

} // namespace hitscope
