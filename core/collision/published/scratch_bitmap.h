#pragma once

#include "core/collision/flash/draw.h"
#include "core/collision/method.h"

// What the published routines that draw into a scratch bitmap share.
namespace hitscope {

/// The version of Flash Player, which limits the size of a BitmapData.
enum class Player { Nine, Ten };

Option playerOption();
Player playerFrom(const OptionValues& values);

/// "Not applicable", with the reason, if the player would throw on making a bitmap of the window's size.
std::optional<Answer> refuseBitmapSize(const Rect& window, Player player);

/// Rectangle.intersection, which takes boxes that only touch as apart. Traces them as one step, introduced by `lead`.
/// Boxes that end the test stay in the trace, because they need not lie where the objects do.
std::optional<Rect> intersectBoxes(Trace* trace, const std::optional<Rect>& a, const std::optional<Rect>& b,
                                   const std::string& lead);

/// A size without the noise of subtracting two positions, which would otherwise round to another pixel.
Point sizeOf(const Rect& rect);

/// `matrix`, moved so that the window's corner lands on the bitmap's.
flash::TwipMatrix intoWindow(flash::TwipMatrix matrix, const Rect& window);

/// High, unless soft edges are corrected.
flash::Quality qualityFor(const Query& query);

/// What is solid in an object that is drawn into the scratch bitmap, if these alphas are.
SolidRule drawnRule(const AlphaSet& alphas);
/// The same for searchForCyan.
SolidRule cyanRule(int tolerance);

/// What can go wrong in any search of a scratch bitmap.
inline constexpr Causes scratchCauses{Cause::CornerPixel, Cause::SoftEdges, Cause::RoundedPosition,
                                      Cause::TwipRounding};

/// getColorBoundsRect on the scratch bitmap, as an answer in the window's space.
Answer findColor(const Query& query, const flash::BitmapData& scratch, const Rect& window, Color mask, Color color);

/// The last caption of a search for `what`. `matches` counts the pixels that have the colour.
std::string describeFound(const Answer& answer, std::int64_t matches, const std::string& what);

/// Draws A red and B white by difference into a white bitmap of the window's size, with the stage matrices, and boxes
/// the pixels that are exactly cyan.
Answer searchForCyan(const Query& query, const Rect& window, int tolerance, Player player);

} // namespace hitscope
