{%- set five_pm = nextbar.add_seconds(
    'cast(cast(bars.bar_date_at as date) as ' ~ nextbar.type_instant() ~ ')', 17 * 3600
) %}

-- Each instrument with its calendar: the one listed for it, the one set for all, or the one that its symbol suggests.
with symbols as (
    select * from {{ ref('nextbar', 'int_nextbar__symbols') }}
),

codes as (
    select * from {{ ref('nextbar', 'int_nextbar__calendar_codes') }}
),

meanings as (
    select
        asset_number,
        asset,
        is_in_log,
        is_in_bars
    from symbols
    union all
    select
        later_asset_number as asset_number,
        later_asset as asset,
        is_in_log,
        is_in_bars
    from symbols
    where later_asset is not null
),

instruments as (
    select
        asset_number,
        asset,
        upper(asset) as symbol,
        bool_or(is_in_log) as is_in_log,
        bool_or(is_in_bars) as is_in_bars
    from meanings
    group by asset_number, asset
),

guesses as (
    {{ nextbar.first_symbol_rule('instruments') }}
),

listed as (
    select
        coalesce(symbols.later_asset_number, symbols.asset_number) as asset_number,
        min(upper(listings.calendar)) as code
    from {{ ref('nextbar', 'stg_nextbar__assets') }} as listings
    inner join symbols on upper(listings.asset) = upper(symbols.spelling)
    group by coalesce(symbols.later_asset_number, symbols.asset_number)
),

delistings as (
    select
        {{ nextbar.asset_on('actions.action_date') }} as asset_number,
        min(actions.action_date) as delisted_on,
        min(actions.amount) as last_value
    from {{ ref('nextbar', 'stg_nextbar__actions') }} as actions
    inner join symbols on upper(actions.asset) = upper(symbols.spelling)
    where actions.action = 'delisting' and actions.unreadable is null
    group by {{ nextbar.asset_on('actions.action_date') }}
),

-- A currency's day ends at 17:00 in New York if its bars are stamped then, or if they start on Sunday evening.
new_york_days as (
    select symbols.asset_number
    from {{ ref('nextbar', 'int_nextbar__bar_rows') }} as bars
    inner join symbols on bars.asset = symbols.spelling
    inner join guesses on upper(symbols.asset) = guesses.symbol and guesses.kind = 'currency'
    where bars.bar_date_form in ('zoned', 'local')
    group by symbols.asset_number
    having
        {{ nextbar.is_most(
            'count(*) filter (where bars.bar_date_at = ' ~ nextbar.to_utc(five_pm, "'America/New_York'") ~ ')',
            'count(*)'
        ) }}
        or bool_or({{ nextbar.iso_weekday('bars.bar_date_at') }} = 7 and extract(hour from bars.bar_date_at) >= 21)
),

chosen as (
    select
        instruments.asset_number,
        instruments.asset,
        -- Prices often cover more assets than the log. Where the two share none, any of them may be the one meant.
        not instruments.is_in_log and bool_or(instruments.is_in_log and instruments.is_in_bars) over () as is_spare,
        guesses.kind as symbol_kind,
        guesses.calendar_number as guessed_calendar_number,
        coalesce(listed.code, upper({{ nextbar.given_text('calendar') }})) as given_code,
        case when new_york_days.asset_number is not null then 'FX' end as evident_code
    from instruments
    left join listed on instruments.asset_number = listed.asset_number
    left join guesses on instruments.symbol = guesses.symbol
    left join new_york_days on instruments.asset_number = new_york_days.asset_number
)

select
    chosen.asset_number,
    chosen.asset,
    chosen.is_spare,
    chosen.symbol_kind,
    calendars.calendar,
    calendars.calendar_number,
    chosen.given_code is null as is_calendar_guessed,
    case
        when chosen.given_code is not null then 'given'
        when chosen.evident_code is not null then 'evidence'
        else 'default'
    end as calendar_origin,
    calendars.timezone,
    calendars.is_round_the_clock,
    calendars.days_a_week,
    calendars.first_date,
    calendars.last_date,
    delistings.delisted_on,
    delistings.last_value
from chosen
left join codes on coalesce(chosen.given_code, chosen.evident_code) = codes.code
left join {{ ref('nextbar', 'int_nextbar__calendars') }} as calendars
    on
        calendars.calendar_number = case
            when coalesce(chosen.given_code, chosen.evident_code) is null then chosen.guessed_calendar_number
            else codes.calendar_number
        end
left join delistings on chosen.asset_number = delistings.asset_number
