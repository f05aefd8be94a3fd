// Hash-distributed best-first search (HDA*: Kishimoto, Fukunaga and Botea). Every rank runs this loop over its shard.
//
// A goal only sets a ceiling; the search goes on until no rank has a state below it, so the answer is optimal whatever
// the timing. Waves of reports keep the ranks roughly in step: above the least priority that anyone reported, a rank
// may expand only a few states per wave, which bounds the work wasted while another is slow.
#pragma once

#include <forage/detail/distributed/shard.hpp>
#include <forage/detail/distributed/termination_detector.hpp>
#include <forage/detail/state/replay.hpp>

#include <cstdint>
#include <optional>
#include <stdexcept>
#include <thread>
#include <vector>

namespace forage::detail {

template <class P>
class DistributedSearch {
    using Cost = typename Shard<P>::Cost;
    using Priority = typename Shard<P>::Priority;

public:
    DistributedSearch(const P& problem, Method method, Budget& budget, Transport& transport)
        : problem_(problem), budget_(budget), transport_(transport), mailboxes_(transport),
          shard_(problem, method, budget, mailboxes_, transport), termination_(transport, budget, mailboxes_),
          method_(method) {}

    DistributedResult<StateOf<P>, CostOf<P>> find() {
        termination_.attempt([&] { shard_.open_starts(); });
        while (!termination_.is_over()) {
            const bool has_worked = work();
            take_part_in_wave(has_worked);
            if (!has_worked) {
                std::this_thread::yield();
            }
        }
        DistributedResult<StateOf<P>, CostOf<P>> result;
        if (goal_ && !termination_.has_any_stopped()) {
            const std::vector<Bytes> segments = share_path(*goal_);
            termination_.attempt([&] { write_path(segments, result); });
        }
        // This also keeps a rank from starting the next search while another still reads messages for this one.
        termination_.confirm({});
        static_cast<Outcome&>(result) = termination_.outcome(goal_.has_value());
        if (!result) {
            result.path.clear();
            result.cost = {};
        }
        for (const auto& report : termination_.reports()) {
            result.stored_per_rank.push_back(report.stats.stored);
            result.bytes_sent += report.bytes_sent;
        }
        return result;
    }

private:
    struct RankStatus {
        std::optional<Priority> least_priority;
        std::optional<typename Shard<P>::Goal> best_goal;
    };

    struct Address {
        int rank;
        StateId id;
    };

    static constexpr std::size_t states_between_polls = 256;

    /// Returns false when there was nothing to do.
    bool work() {
        bool has_worked = false;
        // A rank that has stopped still reads its messages, so that none is left for the next search.
        for (int count = 0; count < 2 * transport_.ranks(); ++count) {
            const std::optional<int> from = mailboxes_.receive();
            if (!from) {
                break;
            }
            termination_.attempt([&] { shard_.open_message(*from, mailboxes_.inbox()); });
            has_worked = true;
        }
        termination_.attempt([&] {
            std::size_t taken = 0;
            if (mailboxes_.send_full()) {
                for (auto next = shard_.least_priority(); next && taken < states_between_polls && !budget_.stopped() &&
                                                          (*next <= frontier_ || allowance_ > 0);
                     next = shard_.least_priority()) {
                    const std::size_t count = shard_.expand_batch();
                    allowance_ -= *next <= frontier_ ? 0 : std::min(count, allowance_);
                    taken += count;
                }
            }
            since_wave_ += taken;
            has_worked = has_worked || taken > 0;
            if (taken < states_between_polls && !budget_.stopped() && budget_.allow_more_time()) {
                mailboxes_.send_all();
            }
        });
        return has_worked;
    }

    void take_part_in_wave(bool has_worked) {
        if (termination_.try_end_wave()) {
            read_reports();
        }
        // A busy rank reports seldom, since each report follows a round of part-filled messages.
        const bool is_due = !has_worked || allowance_ == 0 || termination_.is_stopping() ||
                            since_wave_ >= 4 * states_between_polls * static_cast<std::size_t>(transport_.ranks());
        if (is_due && !termination_.is_waiting() && !termination_.is_over()) {
            RankStatus status;
            bool is_idle = false;
            termination_.attempt([&] {
                status = {shard_.least_priority(), shard_.best_goal()};
                is_idle = mailboxes_.send_all() && !status.least_priority;
            });
            termination_.begin_wave(status, is_idle);
            since_wave_ = 0;
        }
    }

    void read_reports() {
        std::optional<Priority> least;
        for (int rank = 0; rank < transport_.ranks(); ++rank) {
            const auto& [priority, goal] = termination_.reports()[static_cast<std::size_t>(rank)].extra;
            least = priority && (!least || *priority < *least) ? priority : least;
            if (goal && (!goal_ || goal->cost < goal_cost_)) {
                goal_ = {rank, goal->id};
                goal_cost_ = goal->cost;
                shard_.prune_from(goal_cost_);
            }
        }
        frontier_ = least.value_or(frontier_);
        budget_.bound = static_cast<double>(frontier_);
        allowance_ = 8 + std::min<std::size_t>(shard_.open_size() / 64, 8 * states_between_polls);
    }

    /// From the goal backwards, each owner broadcasts its segment of the path, after the address of the next.
    std::vector<Bytes> share_path(Address goal) {
        std::vector<Bytes> segments;
        for (Address at = goal; at.id != no_state;) {
            Bytes& segment = segments.emplace_back();
            if (at.rank == transport_.rank()) {
                termination_.attempt([&] { segment = segment_from(at); });
            }
            transport_.broadcast(at.rank, segment);
            if (segment.empty()) { // Its owner has failed, and will say so.
                return {};
            }
            at = MessageReader(segment).get<Address>();
        }
        return segments;
    }

    Bytes segment_from(Address first) const {
        const auto parent_of = [&](Address at) {
            return Address{shard_.parent_rank(at.id), shard_.store()[at.id].parent()};
        };
        const auto is_here = [&](Address at) { return at.rank == first.rank && at.id != no_state; };
        Address after = first;
        while (is_here(after)) {
            after = parent_of(after);
        }
        MessageWriter writer;
        writer.put(after);
        for (Address at = first; is_here(at); at = parent_of(at)) {
            writer.put_state(problem_, shard_.store().state(at.id));
        }
        Bytes segment;
        writer.hand_over([&](Bytes& bytes) { return segment.swap(bytes), true; });
        return segment;
    }

    void write_path(const std::vector<Bytes>& segments, ResultOf<P>& result) const {
        std::vector<StateOf<P>> backwards;
        for (const Bytes& segment : segments) {
            MessageReader reader(segment);
            for (reader.get<Address>(); !reader.empty();) {
                backwards.push_back(reader.get_state(problem_));
            }
        }
        for (; !backwards.empty(); backwards.pop_back()) {
            result.path.push_back(std::move(backwards.back()));
        }
        result.cost = method_ == Method::bfs ? path_cost(problem_, result.path) : checked_step<CostOf<P>>(goal_cost_);
    }

    const P& problem_;
    Budget& budget_;
    Transport& transport_;
    Mailboxes mailboxes_;
    Shard<P> shard_;
    TerminationDetector<RankStatus> termination_;
    Method method_;
    Priority frontier_{};
    std::size_t allowance_ = 0; ///< States above the frontier that may be expanded before the next wave.
    std::size_t since_wave_ = 0;
    std::optional<Address> goal_;
    Cost goal_cost_{};
};

/// Every rank calls this with the same problem.
template <Problem P>
DistributedResult<StateOf<P>, CostOf<P>> distributed_search(const P& problem, Method method, Transport& transport,
                                                            Options options) {
    static_assert(require_number<CostOf<P>>());
    static_assert(StatesCanTravel<P>,
                  "forage: to travel between ranks, a state must have ==, and hold no pointer or private member; "
                  "or give the problem `void serialize(const State&, std::vector<std::byte>&) const` "
                  "and `State deserialize(std::span<const std::byte>) const`");
    const auto ranks = static_cast<std::uint64_t>(transport.ranks());
    if (ranks > UINT16_MAX) {
        fail<std::invalid_argument>("forage: a search can have at most 65,535 ranks");
    }
    if (options.max_expansions) {
        const bool has_remainder = static_cast<std::uint64_t>(transport.rank()) < *options.max_expansions % ranks;
        options.max_expansions = (*options.max_expansions / ranks) + (has_remainder ? 1 : 0);
    }
    Budget budget(options);
    return DistributedSearch<P>(problem, method, budget, transport).find();
}

} // namespace forage::detail
