#pragma once

#include <forage/search_series.hpp>
#include <forage/workspace.hpp>

namespace forage::sudoku::detail {

/// The many small searches for one explanation's chains share its limits and one workspace.
class ChainSearches {
public:
    /// The series must outlive this.
    explicit ChainSearches(SearchSeries& series) : series_{&series} {}

    /// The search is short, so the clock and the stop token are read only between steps.
    auto run(auto&& search) {
        return series_->run_briefly([&](Options left) {
            Workspace* const callers = series_->options().workspace;
            left.workspace = callers != nullptr ? callers : &own_;
            return search(left);
        });
    }

    [[nodiscard]] bool stopped() const { return series_->stopped(); }

private:
    SearchSeries* series_;
    Workspace own_;
};

} // namespace forage::sudoku::detail
