{{ config(materialized='ephemeral') }}

-- Calendars that are unknown, contradict each other, or do not fit the bars.
with calendars as (
    select * from {{ ref('nextbar', 'int_nextbar__calendars') }}
),

codes as (
    select * from {{ ref('nextbar', 'int_nextbar__calendar_codes') }}
),

assets as (
    select * from {{ ref('nextbar', 'int_nextbar__assets') }}
),

listings as (
    select
        listings.*,
        codes.calendar_number
    from {{ ref('nextbar', 'stg_nextbar__assets') }} as listings
    left join codes on upper(listings.calendar) = codes.code
),

overrides as (
    select
        overrides.*,
        codes.calendar_number
    from {{ ref('nextbar', 'stg_nextbar__calendar_overrides') }} as overrides
    left join codes on upper(overrides.calendar) = codes.code
),

known as (
    select {{ nextbar.text_list('calendar') }} as names from calendars
),

named as (
    select
        source_file || ': column calendar holds' as place,
        calendar
    from listings
    union distinct
    select
        source_file || ': column calendar holds' as place,
        calendar
    from overrides
    union distinct
    select
        'nextbar_calendar is' as place,
        {{ nextbar.given_text('calendar') }} as calendar
),

-- One flag cures it if there is one asset. Otherwise each needs a row in a file.
cures as (
    select count(*) = 1 as has_one_asset from assets
),

fits as (
    select
        fits.*,
        concat_ws(
            ', and ',
            case
                when fits.n_moves > 0 then {{ nextbar.sentence(
                    'its close changes on {fits.n_moves} of that market\'s closed days, such as {fits.first_move}'
                ) }}
            end,
            case
                when fits.n_absent > 0 then {{ nextbar.sentence(
                    'it has no row on {fits.n_absent} of its trading days, such as {fits.first_absent}'
                ) }}
            end
        ) as evidence,
        split_part(fits.fitting_calendars, ',', 1) as best,
        cures.has_one_asset
    from {{ ref('nextbar', 'int_nextbar__calendar_fits') }} as fits
    cross join cures
),

-- An override such as a close at 01:00, where 13:00 was meant, would start its day on the date before.
spills as (
    select
        calendar_number,
        session_date,
        opens_at,
        opens_at < lag(closes_at) over in_order or closes_at > lead(opens_at) over in_order as is_overlapping
    from {{ ref('nextbar', 'int_nextbar__sessions') }}
    where calendar_number in (select overrides.calendar_number from overrides)
    window in_order as (partition by calendar_number order by session_date)
)

select
    {{ nextbar.price_problem('calendar',
        '{named.place} "{named.calendar}", which is not a known calendar. Use one of {known.names}, or add it to'
        ' nextbar_calendars.'
    ) }}
from named
cross join known
left join codes on upper(named.calendar) = codes.code
where named.calendar is not null and codes.code is null

union all

select
    {{ nextbar.price_problem('calendar',
        'nextbar_calendars: {given.calendar} has only dates, but is not a built-in calendar. Give it a timezone, opens'
        ' and closes too.'
    ) }}
from ({{ nextbar.user_calendar_rows() }}) as given
left join calendars on upper(given.calendar) = upper(calendars.calendar)
where given.calendar is not null and calendars.calendar is null

union all

select
    {{ nextbar.price_problem('calendar',
        '{min(source_file)}: asset "{min(asset)}" is listed with two values in column calendar, {min(calendar)} and'
        ' {max(calendar)}. Keep one.'
    ) }}
from listings
where asset is not null
group by upper(asset)
having count(distinct calendar_number) > 1

union all

select
    'calendar' as topic,
    {{ nextbar.sentence('No calendar is known for asset "{assets.asset}", as no symbol rule fits it. ') }} || case
        when cures.has_one_asset then 'Name it, as in ⟦calendar: XNYS⟧, XKRX or 24/7.'
        else
            'List it in a file with the columns asset and calendar (such as XNYS, XKRX or 24/7),'
            || ' and give that file as nextbar_assets.'
    end as message,
    assets.asset_number
from assets
cross join cures
where assets.calendar is null and assets.is_calendar_guessed

union all

select
    {{ nextbar.price_problem('calendar',
        '{min(source_file)}: the overrides of {min(calendar)} on {override_date} contradict each other. Keep one row'
        ' for that date.'
    ) }}
from overrides
group by calendar_number, override_date
having
    calendar_number is not null and override_date is not null
    and (count(distinct is_closed) > 1 or count(distinct opens_seconds) > 1 or count(distinct closes_seconds) > 1)

union all

select
    {{ nextbar.price_problem('calendar',
        '{overrides.source_file}: the hours given for {calendars.calendar} on {spills.session_date} run into another'
        ' day. Give opens and closes on a 24-hour clock, in {calendars.timezone} time.'
    ) }}
from spills
inner join calendars on spills.calendar_number = calendars.calendar_number
inner join overrides
    on spills.calendar_number = overrides.calendar_number and spills.session_date = overrides.override_date
where
    spills.is_overlapping
    or (
        {{ nextbar.local_date('spills.opens_at', 'calendars.timezone') }} < spills.session_date
        and not calendars.opens_the_day_before
    )

union all

select
    'calendar fit' as topic,
    {{ nextbar.sentence('The symbol "{asset}" suggests the calendar {calendar}, but in {source_file} {evidence}. ') }}
    || coalesce(
        'These fit all of its days: ' || fitting_calendars || '. ',
        'No calendar fits: check that its dates are not shifted. '
    )
    || case
        when has_one_asset
            then
                coalesce('Set ⟦calendar: ' || replace(likely_calendars, ', ', '⟧ or ⟦calendar: ') || '⟧, or ', 'Set ')
                || '⟦calendar: ' || calendar || '⟧ to keep the guess.'
        else {{ nextbar.sentence(
            'Give nextbar_assets a file with the header asset,calendar and a row such as'
            ' {asset},{coalesce(best, calendar)}.'
        ) }}
    end as message,
    asset_number
from fits
