// Internal. Turns bytes into tidy UTF-8.
#pragma once

#include <optional>
#include <string>

#include "hops/datasets/read.h"

namespace hops::read {

inline constexpr char kUtf8[] = "UTF-8";

// Fails if the bytes begin as an archive, a document or a web page does.
void RefuseOtherKinds(std::string_view bytes, const TextFile& file);

// UTF-8, with U+FFFD for bytes that are no letter. Nothing if the encoding is unknown.
std::optional<std::string> Converted(std::string_view bytes, const std::string& encoding);

// The result has no control character but tab and \n, and no space but ASCII's.
std::string Decode(std::string bytes, const std::string& encoding, const TextFile& file);

}  // namespace hops::read
