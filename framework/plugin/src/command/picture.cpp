#include <forage/plugin/picture.hpp>

#include "session.hpp"

#include <forage/text/strings.hpp>

#include <fmt/core.h>

#include <filesystem>

namespace forage::plugin {

Option svg_option(std::string help) { return detail::output_option("svg", std::move(help)); }

Picture::Picture(const Invocation& call) : call_{&call}, path_{call.has("svg") ? call.value("svg") : ""} {}

void Picture::save() const {
    if (path_.empty()) {
        return;
    }
    const auto remark = [this](std::string_view words) {
        call_->note(fmt::format("{} {}", text::printable(path_), words));
    };
    if (!drawing_) {
        remark("is not written: the first query has no answer to draw");
        return;
    }
    call_->write_file("svg", drawing_->document());
    const std::string extension = text::to_lower(std::filesystem::path{path_}.extension().string());
    if (!extension.empty() && extension != ".svg") {
        remark("holds SVG, whatever its name says; end the name in .svg, and convert the file if need be");
    }
    const detail::Session& session = *call_->session_;
    if (session.printer.tally().entries > 1) {
        remark("shows only the first entry");
    }
    if (session.settings.compared.size() > 1) {
        remark("shows only the first algorithm that found an answer; --algorithm draws another");
    }
}

} // namespace forage::plugin
