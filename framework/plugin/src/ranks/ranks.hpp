#pragma once

// Rank 0 runs a command as `forage` would, and alone reads, prints and writes. The others sleep
// until it has work for them. Then they run the same command line on its copies of the inputs, as far as the call that
// answers, and there take orders. Nothing rests on their keeping in step: each search begins with a vote.

#include "batch/batch_pool.hpp"
#include "message.hpp"
#include "output/printer.hpp"

namespace forage::plugin::detail {

class Ranks final : public SearchRanks {
public:
    /// Both join the same ranks, and `control` keeps the order of one rank's messages. `neighbours` counts the ranks
    /// on this machine.
    Ranks(Transport& control, Transport& searches, unsigned neighbours)
        : control_{&control}, searches_{&searches}, neighbours_{neighbours} {}

    /// Rank 0 calls this after its command. It returns the exit code that all ranks share.
    int dismiss_followers(int own_code);

    /// Every other rank calls this, which runs the command if it is woken, and returns the exit code.
    int follow(const std::function<void()>& run_command);

    [[nodiscard]] bool is_leader() const { return control_->rank() == 0; }
    [[nodiscard]] int count() const { return control_->ranks(); }
    [[nodiscard]] BatchPool::Link link() const { return {static_cast<std::size_t>(count()), neighbours_}; }

    // Rank 0 keeps a copy of each input, which the others open in its place.
    void keep_copy(Source& source);
    [[nodiscard]] bool has_copy(const std::string& name) const;
    std::unique_ptr<Source> open_copy(const std::string& name, const std::string& encoding);

    /// Begins the verb's call that answers. Only rank 0 returns: another serves, and leaves the verb by throwing.
    void begin_call(const Settings& settings, Printer& printer, const SolverFactory& make_solver);

    /// On rank 0, this follows a query whose searches might have been spread.
    void end_query();

    /// On rank 0, has the others answer a pool's entries for as long as the result lasts. That is `Link::exchange`.
    std::function<void()> share_batch(BatchPool& pool, const std::string& input_name);

    Transport* join_search(QueryContext& context, Options& limits) override;
    void remark_alone(std::string_view reason) override;

private:
    enum class Task : std::uint8_t { wake, query, batch, exit };

    struct Order {
        Task task = Task::wake;
        std::string name{}; ///< of the query's algorithm, or the batch's input
        std::string text{};
        std::uint64_t line = 0;
        int exit_code = exit_code_of(Verdict::invalid);
    };

    struct Vote {
        bool agrees = false;
        int signal = 0;
    };

    struct Copy {
        std::string name;
        std::string bytes{};
    };

    /// Returns the first rank that disagrees, and passes a signal on to all.
    std::optional<int> vote(bool agrees);
    /// Every rank calls this, and gets rank 0's order in `order_`.
    Task pass(Order order);
    template <class T>
    void broadcast(int from, T& message);
    void wake_others();
    std::optional<std::string> first_failure(const std::optional<std::string>& own);
    void serve(const SolverFactory& make_solver);
    void serve_batch(const SolverFactory& make_solver);

    Transport* control_;
    Transport* searches_;
    unsigned neighbours_;
    const Settings* settings_ = nullptr;
    Printer* printer_ = nullptr;
    std::deque<Copy> copies_;
    Order order_;
    bool is_awake_ = false;
    bool is_in_query_ = false; ///< all ranks still owe a vote
    bool has_explained_ = false;
    bool has_searched_ = false;
};

} // namespace forage::plugin::detail
