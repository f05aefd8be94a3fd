#pragma once

// This decides when a hierarchy is worth its work. Plain queries show what a query costs, and preparation may spend a
// share of what all known queries would cost. So a network that has no good hierarchy wastes only that share.

#include <forage/graph/search/climb.hpp>
#include <forage/graph/search/contraction.hpp>
#include <forage/graph/search/scratch_pool.hpp>

#include <atomic>
#include <mutex>

namespace forage::graph::detail {

/// Any number of threads may use it. While one of them prepares, the others go on with plain queries.
class Preparation {
public:
    /// Only exact costs get a hierarchy, since they are the same in whatever order they are added.
    explicit Preparation(const Network& network)
        : storage_{&network.storage()}, nodes_{network.names().size()},
          size_{nodes_ + storage_->visit([](const auto& rows) { return num_edges(rows); })},
          is_over_{!std::holds_alternative<Rows<Units>>(storage_->rows)} {}

    /// It is null until it is ready, and again if it proves slower than plain queries. Only those can be cancelled.
    [[nodiscard]] const Hierarchy* hierarchy(const Options& options) const {
        return is_ready_ && !may_run_out(options) && !options.stop.stop_requested() ? &hierarchy_ : nullptr;
    }

    void expect(std::uint64_t queries) { expected_ += queries; }

    /// It returns `search(options)`, after it has prepared for as long as that pays and the limits allow.
    auto answer_plainly(const Options& options, const auto& search) {
        SearchSeries series{options};
        auto answer = workspaces_.lend([&](Workspace& workspace) {
            Options limits = options;
            limits.workspace = limits.workspace != nullptr ? limits.workspace : &workspace;
            return search(limits);
        });
        count_plain(answer.stats, series);
        if (series.stopped() && series.outcome(false).status == Status::cancelled) {
            answer.status = Status::cancelled;
        }
        return answer;
    }

    /// This much work may be risked to speed up so many queries, once a plain one has been counted.
    [[nodiscard]] double share_of(std::uint64_t queries) const {
        return share * mean_plain_work() * static_cast<double>(queries);
    }

    /// The first queries on the hierarchy show whether it is any quicker.
    void count_prepared(const Stats& stats) {
        if (trial_queries_ >= trial_size || plain_queries_ < sample_size) {
            return;
        }
        trial_work_ += work_of(stats);
        if (++trial_queries_ == trial_size && static_cast<double>(trial_work_) > share_of(trial_size)) {
            is_ready_ = false;
        }
    }

    /// It prepares whatever the work, and tells whether there is a hierarchy.
    bool finish(const Options& options) {
        SearchSeries series{options};
        const std::scoped_lock lock{mutex_};
        if (!is_over_) {
            advance(UINT64_MAX, series);
        }
        return is_ready_;
    }

private:
    using Stage = Contraction::Stage;

    static constexpr double share = 0.5;
    static constexpr double least_work_per_item = 200; ///< Even roads take about this for each node and edge.
    static constexpr std::size_t most_arcs_per_item = 5;
    static constexpr std::uint64_t sample_size = 8;
    static constexpr std::uint64_t trial_size = 32;

    /// Such a limit must end the same queries in every run, whenever the hierarchy becomes ready.
    [[nodiscard]] bool may_run_out(const Options& options) const {
        return options.max_expansions && *options.max_expansions < nodes_;
    }

    [[nodiscard]] double mean_plain_work() const {
        return static_cast<double>(plain_work_) / static_cast<double>(plain_queries_);
    }

    void count_plain(const Stats& stats, SearchSeries& series) {
        plain_work_ += work_of(stats);
        const std::uint64_t answered = ++plain_queries_;
        const std::unique_lock lock{mutex_, std::try_to_lock};
        if (!lock || is_over_ || answered < sample_size || may_run_out(series.options())) {
            return;
        }
        // A small sample may mislead, so it vouches for only so many queries.
        const std::uint64_t known = std::max(answered, std::min(expected_.load(), answered * answered * sample_size));
        const double allowance = share_of(known);
        const double worthwhile = contraction_ ? 1.1 * static_cast<double>(contraction_->work())
                                               : least_work_per_item * static_cast<double>(size_);
        if (allowance > worthwhile) {
            advance(static_cast<std::uint64_t>(allowance), series);
        }
    }

    void advance(std::uint64_t allowance, SearchSeries& series) {
        const std::size_t affordable = std::min<std::size_t>(
            series.options().max_memory.value_or(SIZE_MAX) / Contraction::bytes_per_item, UINT32_MAX);
        if (!series.may_go_on() || affordable < size_) {
            return;
        }
        Stage stage = Stage::hopeless;
        try {
            if (!contraction_) {
                contraction_ =
                    std::make_unique<Contraction>(*storage_, std::min(most_arcs_per_item * size_, affordable - nodes_));
            }
            Options limits = remaining_limits(series.options(), series.outcome(false).stats);
            if (limits.progress) {
                limits.progress = [&](const Progress& progress) {
                    series.options().progress(
                        {.stats = progress.stats, .prepared = contraction_ ? contraction_->share_done() : 1});
                };
            }
            SearchSeries preparing{limits};
            stage = contraction_->advance(allowance, preparing);
            if (stage == Stage::finished) {
                finish_hierarchy(preparing);
            }
            series.may_go_on(); // What stopped the one stops the other.
        } catch (const std::bad_alloc&) {
            stage = Stage::hopeless; // Plain queries need far less.
        }
        if (stage != Stage::paused) {
            contraction_.reset();
            is_over_ = true;
        }
    }

    /// Labels take the memory that contraction gives back. More of them than queries would not pay.
    void finish_hierarchy(SearchSeries& series) {
        const std::uint64_t most_work = contraction_->work() / 2;
        hierarchy_ = contraction_->take();
        contraction_.reset();
        const std::uint64_t queries = std::max(expected_.load(), plain_queries_.load());
        add_labels(hierarchy_,
                   {.nodes = queries == 0 ? nodes_ : queries,
                    .hubs = size_ * Contraction::bytes_per_item / sizeof(Hub),
                    .work = most_work},
                   series);
        is_ready_ = true;
    }

    const Storage* storage_;
    std::size_t nodes_;
    std::size_t size_;
    std::atomic<std::uint64_t> expected_ = 0, plain_queries_ = 0, plain_work_ = 0, trial_queries_ = 0, trial_work_ = 0;
    std::atomic<bool> is_ready_ = false;
    Hierarchy hierarchy_;
    ScratchPool<Workspace> workspaces_;
    std::mutex mutex_; // It guards what follows.
    std::unique_ptr<Contraction> contraction_;
    bool is_over_;
};

} // namespace forage::graph::detail
