#include "search_files.hpp"

#include "os/marked_file.hpp"
#include "replay/replay_page.hpp"

#include <forage/text/strings.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <new>
#include <system_error>

namespace forage::plugin::detail {

Recordings SearchFiles::begin_run() {
    runs_.emplace_back().algorithm = context_->algorithm;
    return {.graph = settings_->explored.empty() ? nullptr : &graph_,
            .log = settings_->replay.empty() ? nullptr : &runs_.back()};
}

bool SearchFiles::write() {
    try {
        if (!settings_->explored.empty()) {
            write_graph();
        }
        if (!settings_->replay.empty()) {
            write_replay();
        }
    } catch (const std::system_error& error) {
        context_->note(text::printable(error.what()));
        return false;
    } catch (const std::bad_alloc&) {
        runs_.clear();
        context_->note("there is too little memory to write the search to a file");
        return false;
    }
    return true;
}

void SearchFiles::note_later_entries() {
    for (const std::string& path : {settings_->explored, settings_->replay}) {
        if (!path.empty()) {
            context_->note(text::printable(path) + " shows only the first entry");
        }
    }
}

void SearchFiles::write_graph() {
    if (const std::string remark = graph_.write(settings_->explored, context_->found.outcome.status); !remark.empty()) {
        context_->note(text::printable(settings_->explored) + " holds " + remark);
    }
}

void SearchFiles::write_replay() {
    std::ranges::for_each(runs_, &SearchLog::close);
    write_marked(settings_->replay, replay_page(settings_->problem, runs_));
    for (const SearchLog& run : runs_) {
        for (const std::string& remark : run.remarks) {
            context_->note(fmt::format("{}, {}: {}", text::printable(settings_->replay), run.algorithm, remark));
        }
    }
}

} // namespace forage::plugin::detail
