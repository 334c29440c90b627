{%- set min_days, max_absent_share, stray_share = 15, 0.15, 0.02 %}

-- The assets whose bars contradict the calendar guessed from their symbol, and the calendars that fit them instead.
with guessed as (
    select * from {{ ref('nextbar', 'int_nextbar__assets') }}
    where is_calendar_guessed
),

-- A day that the user closed says nothing about the guess.
moves as (
    select moves.*
    from {{ ref('nextbar', 'int_nextbar__closed_day_moves') }} as moves
    inner join guessed on moves.asset_number = guessed.asset_number
    where not exists (
        select 1
        from {{ ref('nextbar', 'stg_nextbar__calendar_overrides') }} as overrides
        inner join {{ ref('nextbar', 'int_nextbar__calendar_codes') }} as codes
            on upper(overrides.calendar) = codes.code
        where codes.calendar_number = guessed.calendar_number and overrides.override_date = moves.moved_on
    )
),

days as (
    select
        asset_number,
        bar_date,
        min(source_file) as source_file,
        min(close) as close,
        bool_or(is_closed_day) as is_closed_day,
        bool_or(is_snapshot) as is_snapshot,
        bool_and(is_copy or coalesce(volume = 0, false)) as may_be_filler
    from {{ ref('nextbar', 'int_nextbar__placed_bars') }}
    where
        bar_date is not null
        and asset_number in (select guessed.asset_number from guessed)
        and (select sizes.bar_unit from {{ ref('nextbar', 'int_nextbar__bar_size') }} as sizes) in ('minute', 'day')
    group by asset_number, bar_date
),

spans as (
    select
        asset_number,
        min(source_file) as source_file,
        min(bar_date) as first_date,
        max(bar_date) as last_date,
        count(*) as n_days,
        count(*) filter (where not is_closed_day) as n_open_days,
        bool_or(is_snapshot) or not {{ nextbar.has_bars() | lower }} as may_skip_days
    from days
    group by asset_number
),

sessions as (
    select * from {{ ref('nextbar', 'int_nextbar__sessions') }}
),

-- A day that is absent counts only against a bare symbol, whose bars are otherwise nearly whole.
gappy as (
    select
        spans.*,
        guessed.calendar_number
    from spans
    inner join guessed on spans.asset_number = guessed.asset_number
    inner join sessions
        on
            guessed.calendar_number = sessions.calendar_number
            and sessions.session_date between spans.first_date and spans.last_date
    where guessed.symbol_kind = 'bare' and not spans.may_skip_days and spans.n_days >= {{ min_days }}
    group by
        spans.asset_number, spans.source_file, spans.first_date, spans.last_date, spans.n_days, spans.n_open_days,
        spans.may_skip_days, guessed.calendar_number
    having count(*) - spans.n_open_days between 1 and {{ max_absent_share }} * count(*) + 1
),

oddities as (
    select
        asset_number,
        moved_on as odd_date,
        true as is_move
    from moves
    union all
    select
        gappy.asset_number,
        sessions.session_date as odd_date,
        false as is_move
    from gappy
    inner join sessions
        on
            gappy.calendar_number = sessions.calendar_number
            and sessions.session_date between gappy.first_date and gappy.last_date
    left join days on gappy.asset_number = days.asset_number and sessions.session_date = days.bar_date
    where days.bar_date is null
),

suspects as (
    select
        oddities.asset_number,
        coalesce(min(spans.first_date), min(oddities.odd_date)) as first_date,
        coalesce(max(spans.last_date), max(oddities.odd_date)) as last_date,
        coalesce(max(spans.n_days), 0) as n_days,
        coalesce(bool_or(spans.may_skip_days), true) as may_skip_days,
        count(*) filter (where oddities.is_move) as n_moves,
        count(*) filter (where not oddities.is_move) as n_absent,
        min(case when oddities.is_move then oddities.odd_date end) as first_move,
        min(case when not oddities.is_move then oddities.odd_date end) as first_absent
    from oddities
    left join spans on oddities.asset_number = spans.asset_number
    group by oddities.asset_number
),

calendars as (
    select * from {{ ref('nextbar', 'int_nextbar__calendars') }}
),

other_spans as (
    select
        calendars.calendar_number,
        min(least(suspects.first_date, suspects.first_move)) as first_date,
        max(suspects.last_date) + 7 as last_date
    from calendars
    cross join suspects
    group by calendars.calendar_number
),

other_days as (
    select
        calendar_number,
        session_date
    from ({{ nextbar.open_days('other_spans') }}) as open_days
),

-- A candidate is open on every day with a move, and closed on the days that are absent, but for a stray one.
candidates as (
    select
        suspects.asset_number,
        calendars.calendar_number
    from suspects
    inner join oddities on suspects.asset_number = oddities.asset_number
    cross join calendars
    left join other_days
        on calendars.calendar_number = other_days.calendar_number and oddities.odd_date = other_days.session_date
    where calendars.first_date <= suspects.first_date and calendars.last_date >= suspects.last_date
    group by suspects.asset_number, calendars.calendar_number
    having
        count(*) filter (where oddities.is_move and other_days.session_date is null) = 0
        and count(*) filter (where not oddities.is_move and other_days.session_date is not null)
        <= case when count(*) > 2 then {{ stray_share }} * max(suspects.n_days) else 0 end
        -- One absent day is too little to suggest a small market: some calendar or other is closed on most days.
        and (bool_or(calendars.is_common) or count(*) > 1)
),

traded_days as (
    select
        asset_number,
        bar_date,
        is_closed_day,
        not may_be_filler and (close is distinct from lag(close) over in_order) as has_traded
    from days
    where asset_number in (select candidates.asset_number from candidates)
    window in_order as (partition by asset_number order by bar_date)
),

tried as (
    select
        candidates.asset_number,
        candidates.calendar_number,
        count(*) filter (where traded_days.has_traded and other_days.session_date is null) as n_moves,
        -- A copy on a closed day is no sign of a market that was open.
        count(other_days.session_date) filter (where traded_days.has_traded or not traded_days.is_closed_day)
            as n_present
    from candidates
    left join traded_days on candidates.asset_number = traded_days.asset_number
    left join other_days
        on candidates.calendar_number = other_days.calendar_number and traded_days.bar_date = other_days.session_date
    group by candidates.asset_number, candidates.calendar_number
),

fitting as (
    select
        tried.asset_number,
        tried.calendar_number
    from tried
    inner join suspects on tried.asset_number = suspects.asset_number
    inner join other_days
        on
            tried.calendar_number = other_days.calendar_number
            and other_days.session_date between suspects.first_date and suspects.last_date
    where tried.n_moves = 0
    group by tried.asset_number, tried.calendar_number, tried.n_present
    having
        bool_or(suspects.may_skip_days)
        or count(*) - tried.n_present <= least(
            {{ stray_share }} * count(*), (max(suspects.n_moves + suspects.n_absent) - 1) / 2.0
        )
),

-- The likely ones are large markets whose symbols look like this one: digits in Asia, and letters elsewhere.
likened as (
    select
        fitting.asset_number,
        calendars.calendar,
        calendars.is_common and calendars.calendar <> '24/5' and (
            calendars.calendar = 'XBOM'
            or {{ nextbar.matches('guessed.asset', '[0-9].*') }}
            = (calendars.calendar in ('XSHG', 'XKRX', 'XTKS', 'XHKG'))
        ) as is_likely
    from fitting
    inner join calendars on fitting.calendar_number = calendars.calendar_number
    inner join guessed on fitting.asset_number = guessed.asset_number
),

fits as (
    select
        asset_number,
        {{ nextbar.text_list('case when is_likely then calendar end') }} as likely_fits,
        {{ nextbar.text_list('case when not is_likely then calendar end') }} as other_fits
    from likened
    group by asset_number
)

select
    guessed.asset_number,
    guessed.asset,
    guessed.calendar,
    suspects.n_days,
    suspects.n_moves,
    suspects.n_absent,
    suspects.first_move,
    suspects.first_absent,
    coalesce(spans.source_file, (select min(moves.source_file) from moves)) as source_file,
    nullif(concat_ws(', ', fits.likely_fits, fits.other_fits), '') as fitting_calendars,
    coalesce(fits.likely_fits, split_part(fits.other_fits, ',', 1)) as likely_calendars
from suspects
inner join guessed on suspects.asset_number = guessed.asset_number
left join spans on suspects.asset_number = spans.asset_number
left join fits on suspects.asset_number = fits.asset_number
-- A suffix says where a symbol trades, so only many moves speak against it.
where
    (fits.asset_number is not null and guessed.symbol_kind = 'bare')
    or (suspects.n_moves >= 3 and suspects.n_moves > {{ stray_share }} * suspects.n_days)
