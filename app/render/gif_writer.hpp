#pragma once

#include "render/bitmap.hpp"

#include <sightline/result.hpp>

#include <memory>

struct GifFileType;

namespace sightline {

/// Makes a GIF that loops. Each frame stores only what differs from the one before, in colours of its own.
class GifWriter {
public:
    GifWriter(int width, int height);

    void add(const Bitmap& frame, double seconds);
    /// The file's bytes. Call it once.
    Result<std::string> finish();

private:
    /// On the heap, since the library keeps its address.
    std::unique_ptr<std::string> bytes_;
    std::unique_ptr<GifFileType, void (*)(GifFileType*)> file_;
    std::vector<Colour> previous_;
    bool isSound_ = true;
};

} // namespace sightline
