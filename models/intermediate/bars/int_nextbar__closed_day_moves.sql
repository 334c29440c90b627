-- The days on which an asset's calendar is closed and its price moves all the same.
with placed as (
    select * from {{ ref('nextbar', 'int_nextbar__placed_bars') }}
    where fault is null and close is not null
),

-- A snapshot is on the date of the last moment before it.
dated as (
    select
        placed.asset_number,
        placed.calendar_number,
        placed.source_file,
        placed.close,
        placed.is_copy,
        placed.is_closed_day,
        placed.is_snapshot,
        placed.observed_at is not null as is_observed,
        case
            when placed.is_snapshot
                then {{ nextbar.local_date(nextbar.add_seconds('placed.observed_at', -1), 'assets.timezone') }}
            else placed.bar_date
        end as row_date
    from placed
    inner join {{ ref('nextbar', 'int_nextbar__assets') }} as assets on placed.asset_number = assets.asset_number
    where
        placed.asset_number in (
            select suspects.asset_number from placed as suspects
            where suspects.is_closed_day or suspects.is_snapshot
        )
),

dates as (
    select
        dated.asset_number,
        dated.row_date,
        bool_or(dated.is_closed_day or (dated.is_snapshot and sessions.session_date is null)) as is_closed,
        bool_or(eves.session_date is not null) as follows_a_session
    from dated
    left join {{ ref('nextbar', 'int_nextbar__sessions') }} as sessions
        on dated.calendar_number = sessions.calendar_number and dated.row_date = sessions.session_date
    left join {{ ref('nextbar', 'int_nextbar__sessions') }} as eves
        on dated.calendar_number = eves.calendar_number and dated.row_date - 1 = eves.session_date
    group by dated.asset_number, dated.row_date
),

followed as (
    select
        *,
        lag(row_date) over in_order as previous_date,
        lag(is_closed) over in_order as was_closed
    from dates
    window in_order as (partition by asset_number order by row_date)
),

-- A copy has the close of some row of the date before it. A row fetched just after the last session may hold a later
-- price than any of that session's, so it counts only beside another closed day.
moves as (
    select
        dated.asset_number,
        dated.row_date,
        dated.source_file
    from dated
    inner join followed on dated.asset_number = followed.asset_number and dated.row_date = followed.row_date
    where
        followed.is_closed
        and followed.previous_date is not null
        and not dated.is_copy
        -- A Saturday after a missing Friday may be that Friday's copy.
        and not (followed.follows_a_session and followed.previous_date < followed.row_date - 1)
        and (followed.was_closed or not dated.is_observed)
        and not exists (
            select 1
            from dated as earlier
            where
                earlier.asset_number = followed.asset_number
                and earlier.row_date = followed.previous_date
                and {{ nextbar.is_same_price('earlier.close', 'dated.close') }}
        )

    union all

    -- A log that holds its own outcomes claims a move for every date in it.
    select
        asset_number,
        stamp_date as row_date,
        source_file
    from {{ ref('nextbar', 'int_nextbar__stamped_bars') }}
    where
        {{ (not nextbar.has_bars()) | lower }} and close is null and is_covered and not is_trading_day and not has_time
)

select
    asset_number,
    row_date as moved_on,
    min(source_file) as source_file
from moves
group by asset_number, row_date
