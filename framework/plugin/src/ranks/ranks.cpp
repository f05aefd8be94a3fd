#include "ranks.hpp"

#include "os/signals.hpp"
#include "shared_batch.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <thread>

namespace forage::plugin::detail {

int Ranks::dismiss_followers(int own_code) {
    if (is_awake_) {
        give(Order::sleep);
    }
    // Only now is it known which signal, on another rank, cancelled a search.
    const int code = is_interrupted() ? exit_code::for_signal(caught_signal) : own_code;
    Message details;
    details.put(code);
    give(Order::exit, std::move(details));
    return code;
}

std::optional<int> Ranks::wait_for_work() {
    if (calls_ < wanted_call_) {
        confirm_awake(false); // The last run ended before the call that it was woken for.
    }
    Message details;
    const Order order = take(details);
    if (order != Order::wake) {
        return details.get<int>();
    }
    calls_ = 0;
    wanted_call_ = details.get<std::uint64_t>();
    for (copies_.clear(); !details.is_read();) {
        copies_.push_back({details.get_text(), std::make_shared<std::string>(details.get_text())});
    }
    return std::nullopt;
}

std::optional<int> Ranks::vote(bool agrees) {
    using namespace std::chrono_literals;
    const Vote mine{.agrees = agrees, .signal = caught_signal};
    std::vector<Vote> votes(static_cast<std::size_t>(count()));
    control_->begin_gather(std::as_bytes(std::span{&mine, 1}), std::as_writable_bytes(std::span{votes}));
    std::chrono::microseconds since_signal{};
    for (auto nap = 20us; !control_->has_gathered(); nap = std::min(nap + (nap / 8), 5000us)) {
        std::this_thread::sleep_for(nap);
        since_signal += is_interrupted() ? nap : 0us;
        if (since_signal > 3s) {
            // The rank that we wait for has not heard of the signal. The launcher ends the job, with this code.
            std::_Exit(exit_code::for_signal(caught_signal));
        }
    }
    for (const Vote& cast : votes) {
        note_signal(cast.signal);
    }
    const auto against = std::ranges::find(votes, false, &Vote::agrees);
    return against == votes.end() ? std::nullopt : std::optional{static_cast<int>(against - votes.begin())};
}

void Ranks::give(Order order, Message details) {
    leave_query();
    details.put(order);
    vote(true); // A broadcast would spin while it waits.
    control_->broadcast(0, details.bytes);
}

Ranks::Order Ranks::take(Message& details) {
    leave_query();
    vote(true);
    details = {};
    control_->broadcast(0, details.bytes);
    const auto order = static_cast<Order>(details.bytes.back());
    details.bytes.pop_back();
    return order;
}

void Ranks::keep_copy(Source& source) {
    if (count() > 1) {
        source.copy = copies_.emplace_back(Copy{source.lines.source(), std::make_shared<std::string>()}).bytes;
    }
}

bool Ranks::has_copy(const std::string& name) const {
    return std::ranges::find(copies_, name, &Copy::name) != copies_.end();
}

std::unique_ptr<Source> Ranks::open_copy(const std::string& name, const std::string& encoding) {
    const auto found = std::ranges::find(copies_, name, &Copy::name);
    if (found == copies_.end()) {
        throw text::InputError{name, "rank 0 did not read this before the work was shared out"};
    }
    auto source = std::make_unique<Source>(0, false, name, encoding);
    source->copy = std::move(found->bytes);
    source->replayed = 0;
    copies_.erase(found);
    return source;
}

bool Ranks::begin_call(const Settings& settings, Printer& printer, const SolverFactory& make_solver) {
    settings_ = &settings;
    printer_ = &printer;
    ++calls_;
    if (is_leader()) {
        if (std::exchange(is_awake_, false)) {
            give(Order::sleep);
        }
        return true;
    }
    if (calls_ < wanted_call_) {
        return false;
    }
    if (!confirm_awake(true)) {
        serve(make_solver);
    }
    throw Interrupted{}; // What a verb does afterwards, such as saving a picture, is for rank 0.
}

std::optional<int> Ranks::confirm_awake(bool is_ready) {
    const std::optional<int> failed = vote(is_ready);
    if (failed) {
        Message error;
        error.put_text(follower_error_);
        control_->broadcast(*failed, error.bytes);
        follower_error_ = error.get_text();
    }
    return failed;
}

void Ranks::wake_others() {
    if (is_awake_) {
        return;
    }
    Message details;
    details.put(calls_);
    for (const Copy& copy : copies_) {
        details.put_text(copy.name);
        details.put_text(*copy.bytes);
    }
    give(Order::wake, std::move(details));
    if (const std::optional<int> failed = confirm_awake(true)) {
        if (is_interrupted()) {
            throw Interrupted{};
        }
        throw std::runtime_error{
            fmt::format("rank {} could not start: {}", *failed, follower_error_.substr(0, follower_error_.find('\n')))};
    }
    is_awake_ = true;
}

void Ranks::serve(const SolverFactory& make_solver) {
    Settings settings = *settings_;
    settings.forget_recordings();
    Message details;
    for (Order order = take(details); order != Order::sleep; order = take(details)) {
        if (order == Order::batch) {
            serve_batch(*control_, neighbours_,
                        {.settings = &settings, .input_name = details.get_text(), .is_batch = true}, make_solver);
            continue;
        }
        Settings for_query = settings;
        for_query.compared.clear();
        for_query.algorithm = details.get_text();
        const std::string text = details.get_text();
        is_in_query_ = is_spreading_ = true;
        Worker{{.settings = &for_query, .ranks = this}, [](const Answers&) {}}.answer(
            [&](const Entry& entry, Query& query) { make_solver()(entry, query); },
            {.text = text, .line = details.get<std::uint64_t>(), .index = 0});
        is_spreading_ = false;
    }
}

void Ranks::begin_batch(const std::string& input_name) {
    wake_others();
    Message details;
    details.put_text(input_name);
    give(Order::batch, std::move(details));
}

void Ranks::spread(const std::function<void()>& answer) {
    is_spreading_ = true;
    try {
        answer();
    } catch (...) {
        is_spreading_ = false;
        throw;
    }
    is_spreading_ = false;
    if (!has_searched_ && printer_->tally().invalid == 0) {
        remark_alone(other_algorithm);
    }
}

bool Ranks::begin_query(const Entry& entry, std::string_view algorithm) {
    if (is_spreading_) {
        entry_ = entry;
        algorithm_ = algorithm;
        is_query_ordered_ = false;
    }
    return is_spreading_;
}

void Ranks::leave_query() {
    if (std::exchange(is_in_query_, false)) {
        vote(false);
    }
}

Transport* Ranks::join_search(Options& limits) {
    if (is_leader() && !std::exchange(is_query_ordered_, true)) {
        wake_others();
        Message details;
        details.put_text(algorithm_);
        details.put_text(entry_.text);
        details.put(entry_.line);
        give(Order::query, std::move(details));
        is_in_query_ = true;
    }
    is_in_query_ = is_in_query_ && !vote(true);
    if (is_in_query_) {
        has_searched_ = true;
        if (limits.max_memory && !settings_->max_memory) {
            *limits.max_memory /= neighbours_;
        }
        return searches_;
    }
    if (!is_leader() || is_interrupted()) {
        throw Interrupted{};
    }
    remark_alone("another rank met a limit or an error while it prepared the search");
    return nullptr;
}

void Ranks::remark_alone(std::string_view reason) {
    if (count() > 1 && !std::exchange(has_explained_, true)) {
        printer_->note(fmt::format("rank 0 works alone: {}", reason));
    }
}

} // namespace forage::plugin::detail
