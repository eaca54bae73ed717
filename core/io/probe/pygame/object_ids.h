#pragma once

#include "core/io/probe/pygame/probe_frame.h"

#include <functional>

namespace hitscope {

/// Gives drawn images the ids of the objects that they continue from the frame before.
class ObjectIds {
public:
    ObjectId fresh() { return static_cast<ObjectId>(++m_last); }

    /// An image that has an id keeps it. Any other takes that of an earlier one with the same image and place, or else
    /// of the next that its line drew, or else a new one. `isFree` says whether an earlier image's id may pass on.
    /// Each also gets a depth, which stays as it was wherever the order allows.
    void assign(std::vector<DrawnImage>& images, const std::vector<DrawnImage>& earlier,
                const std::function<bool(const DrawnImage&)>& isFree);

private:
    std::uint32_t m_last = 0;
};

} // namespace hitscope
