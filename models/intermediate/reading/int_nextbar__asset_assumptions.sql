{{ config(materialized='ephemeral') }}

-- How each asset's symbol, stamps and prices were read.
with assets as (
    select * from {{ ref('nextbar', 'int_nextbar__assets') }}
),

feeds as (
    select
        feeds.asset_number,
        feeds.label,
        bool_or(feeds.given_label is not null) as is_given,
        bool_or(feeds.fits_start or feeds.fits_end or feeds.ends_on_the_hour) as fits_one,
        bool_or(feeds.is_dated_in_utc) as is_dated_in_utc,
        bool_or(feeds.n_timed > 0 or feeds.bar_seconds > {{ nextbar.limit('day') }}) as has_times,
        bool_or(feeds.given_label is null and feeds.is_daily and feeds.n_alone > 0 and feeds.n_in_session > 0)
            as has_quotes,
        min(feeds.first_still_date) as first_still_date,
        min(case when feeds.bar_seconds < sizes.bar_seconds then feeds.bar_seconds end) as finer_seconds,
        min(sizes.bar_size) as bar_size
    from {{ ref('nextbar', 'int_nextbar__feeds') }} as feeds
    cross join {{ ref('nextbar', 'int_nextbar__bar_size') }} as sizes
    where {{ nextbar.has_bars() | lower }}
    group by feeds.asset_number, feeds.label
),

doubted as (
    select * from {{ ref('nextbar', 'int_nextbar__doubted_assets') }}
),

adjustments as (
    select * from {{ ref('nextbar', 'int_nextbar__adjustments') }}
),

decisions as (
    select
        asset_number,
        {{ nextbar.assumption(
            'calendar', 'calendar', 'calendar_origin',
            "Its calendar is {calendar}{case calendar_origin when 'default' then ', guessed from its symbol'"
            " when 'evidence' then ', since its days turn at five in the afternoon in New York' else '' end}.",
            pin='calendar: "{calendar}"',
        ) }}
    from assets
    where calendar is not null

    union all

    select
        asset_number,
        {{ nextbar.assumption(
            'bar_label', 'label',
            "case when is_given then 'given' when fits_one or label <> 'start' then 'evidence' else 'default' end",
            "{case label when 'snapshot' then 'Each row is the price at its time, not a bar'"
            " when 'close_is_open' then 'From ' || " ~ nextbar.as_text('first_still_date') ~ " || ' its close"
            " equals its open,"
            " so each row is taken for the close of the day before'"
            " else 'Its bars are stamped at their ' || label end}.",
            pin="bar_label: {case when label in ('start', 'end') and not has_quotes then label end}",
        ) }}
    from feeds
    where is_given or has_times or label <> 'start'

    union all

    select
        asset_number,
        {{ nextbar.assumption(
            'snapshots', "'in_session'", "'evidence'",
            'Rows with only a price, stamped inside the session, are snapshots and no closes. If they are closes, set'
            ' nextbar_bar_label: start.',
        ) }}
    from feeds
    where has_quotes and label <> 'snapshot'

    union all

    select
        asset_number,
        {{ nextbar.assumption(
            'bar_dates', "'london'", "'evidence'",
            'In summer its rows run from Sunday to Thursday, as London\'s midnights do in UTC, so those are moved on a'
            ' day.',
        ) }}
    from feeds
    where is_dated_in_utc

    union all

    select
        asset_number,
        {{ nextbar.assumption(
            'rolled_up', nextbar.size_name('finer_seconds'), "'evidence'",
            'Its {' ~ nextbar.size_name('finer_seconds') ~ '} bars are rolled up to {bar_size}.'
            "{case when finer_seconds < " ~ nextbar.limit('day') ~ " then ' A rolled-up day ends at the"
            " last trade, which is not the"
            " official close.' else '' end}",
        ) }}
    from feeds
    where finer_seconds is not null

    union all

    select
        asset_number,
        {{ nextbar.assumption(
            'split', 'period_date', "case when source = 'split_ratio' then 'given' else 'evidence' end",
            'On {period_date} a change of capital of {multiple:3} for one is undone, as {source} shows.',
        ) }}
    from adjustments
    where source <> 'series'

    union all

    select
        asset_number,
        {{ nextbar.assumption(
            'suspected_split', 'period_date', "'evidence'",
            'On {period_date} it closed at {least(step, 1e12):3} times the close before, with no sign of a real move.'
            ' No return is measured across that.',
        ) }}
    from adjustments
    where is_suspected_split

    union all

    select
        asset_number,
        {{ nextbar.assumption(
            'series', 'count(*) + 1', "'given'",
            'Its series changes {count(*)} times, first on {min(period_date)}. No return is measured across a change.',
        ) }}
    from adjustments
    where source = 'series'
    group by asset_number

    union all

    select
        asset_number,
        {{ nextbar.assumption(
            'rival_series', 'count(distinct period_number)', "'default'",
            'On {count(distinct period_number)} bars it has several series. EQ is taken, or else the one with the most'
            ' volume.',
        ) }}
    from {{ ref('nextbar', 'int_nextbar__bar_ranks') }}
    group by asset_number
    having count(distinct series) > 1

    union all

    select
        asset_number,
        {{ nextbar.assumption(
            'symbol', 'spelling', "case when match_rule = 'rename' then 'given' else 'evidence' end",
            "{spelling} {case match_rule when 'rename' then 'was renamed ' || asset when 'zeros'"
            " then 'is ' || asset || ' without its leading zeros' when 'slash' then 'is ' || asset || ' with a slash'"
            " else 'trades beside a symbol that differs only in case, and is an asset of its own' end}.",
        ) }}
    from {{ ref('nextbar', 'int_nextbar__symbols') }}
    where match_rule is not null

    union all

    select
        asset_number,
        {{ nextbar.assumption(
            'delisting', 'delisted_on', "'given'",
            'It was delisted on {delisted_on}, and open predictions settle at {last_value:4}.',
        ) }}
    from assets
    where delisted_on is not null
),

said as (
    select * from decisions
    where asset_number not in (select doubted.asset_number from doubted)

    union all

    select
        asset_number,
        {{ nextbar.assumption(
            'set_aside', "'invalid'", "'evidence'",
            'Its calendar, stamps or series are in doubt, and no prediction is about it, so its bars are set aside.',
        ) }}
    from doubted
)

select
    {{ nextbar.as_text('null') }} as model,
    {{ nextbar.as_text('null') }} as model_version,
    assets.asset,
    said.name,
    said.value,
    said.origin,
    said.message,
    said.pin
from said
inner join assets on said.asset_number = assets.asset_number
