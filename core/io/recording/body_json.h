#pragma once

#include "core/io/text/json_fields.h"
#include "core/recording/recorded_body.h"

namespace hitscope {

/// `colliders` and `body` as a scene's node has them, and `suspicion`. Throws a ReadFailure.
RecordedBody readRecordedBody(JsonFields& fields);
/// The same keys, on one line.
std::string formatRecordedBody(const RecordedBody& body);

} // namespace hitscope
