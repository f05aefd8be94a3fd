#pragma once

// Rank 0 sends slices of a batch to the other ranks as jobs, and they send back reports.

#include "batch/batch_pool.hpp"
#include "message.hpp"

namespace forage::plugin::detail {

/// While it lasts, a dealer gives the waiting entries of rank 0's pool to whichever rank has room.
class Dealer {
public:
    Dealer(Transport& transport, unsigned threads_per_rank, BatchPool& pool);
    Dealer(const Dealer&) = delete;
    Dealer& operator=(const Dealer&) = delete;
    ~Dealer();

    /// Takes the reports that have come, and sends more jobs.
    void exchange();

private:
    struct Load {
        std::uint64_t entries = 0; ///< that the rank has neither answered nor handed back
        std::uint64_t job_size = 1;
    };

    void deal(int rank);
    void accept(int rank, Message& report);

    Transport* transport_;
    std::uint64_t threads_per_rank_;
    BatchPool* pool_;
    std::vector<Load> loads_;
};

/// Every other rank calls this, and answers jobs until rank 0's dealer ends.
void serve_batch(Transport& transport, unsigned neighbours, const WorkerSetup& setup, const SolverFactory& make_solver);

} // namespace forage::plugin::detail
