{{ config(materialized='view') }}

-- Rule 1: the first branch that applies decides a row. The seed nextbar_statuses has each one's status and reason.
with chosen as (
    select * from {{ ref('nextbar', 'int_nextbar__chosen_bars') }}
    -- The rule asks about no other period, and these are usually few.
    where has_finer_bars or is_untraded or is_whole_bar_repeated or is_market_frozen
),

decided as (
    select
        bars.*,
        case
            when doubted.asset_number is not null then 'spare_in_doubt'
            when bars.fault is not null then 'invalid'
            when bars.is_not_above_zero then 'not_above_zero'
            when bars.is_copy then 'marked_copy'
            when bars.is_closed_day then 'closed_day'
            when bars.is_off_hours then 'off_hours'
            when bars.is_observed_before_open then 'observed_before_open'
            when bars.is_observed_before_close then 'observed_before_close'
            when bars.is_still_open then 'still_open'
            when bars.is_observed_later then 'observed_later'
            when bars.is_saved_in_session then 'saved_in_session'
            when bars.is_newest_candle then 'newest_candle'
            when bars.is_partial and chosen.has_finer_bars then 'rolled_up'
            when bars.is_partial then 'stops_short'
            when ranks.is_conflicting then 'conflicting'
            when ranks.is_superseded then 'superseded'
            when chosen.is_untraded then 'no_trade'
            when chosen.is_whole_bar_repeated then 'whole_bar_repeated'
            when chosen.is_market_frozen then 'market_frozen'
            else 'real'
        end as rule
    from {{ ref('nextbar', 'int_nextbar__placed_bars') }} as bars
    left join {{ ref('nextbar', 'int_nextbar__doubted_assets') }} as doubted on bars.asset_number = doubted.asset_number
    left join {{ ref('nextbar', 'int_nextbar__bar_ranks') }} as ranks on {{ nextbar.same_bar_row('bars', 'ranks') }}
    left join chosen on bars.asset_number = chosen.asset_number and bars.period_number = chosen.period_number
)

select
    decided.*,
    statuses.status,
    case when decided.rule = 'invalid' then decided.fault else statuses.reason end as reason,
    statuses.stand_in
from decided
inner join {{ ref('nextbar', 'int_nextbar__statuses') }} as statuses
    on decided.rule = statuses.rule and statuses.subject = 'bar'
