{%- set in_order = 'partition by asset_number order by bar_date, day_number nulls first, observed_at nulls last' -%}

-- An asset's price rows in the order in which they were saved, as a grader without a calendar would see them.
with

-- The other assets have just one row a bar, which such a grader reads as nextbar does.
irregular_assets as (
    select asset_number from {{ ref('nextbar', 'checked_bars') }}
    where {{ nextbar.is_predicted() }}
    group by asset_number
    having not bool_and(status = 'real') or max(day_number) - min(day_number) + 1 != count(*)
),

-- The same row loaded twice was saved once.
saves as (
    select
        asset_number,
        bar_date,
        observed_at,
        day_number,
        coalesce(max(case when status = 'real' then close end), min(close)) as close,
        bool_or(status = 'real') as is_real,
        bool_or(status in ('real', 'superseded')) as is_finished,
        bool_or(status in ('real', 'superseded', 'incomplete')) as is_days_own
    from {{ ref('nextbar', 'checked_bars') }}
    where
        -- These shortcuts go from close to close.
        {{ (nextbar.has_bars() and nextbar.entry() == 'close') | lower }}
        and asset_number in (select irregular_assets.asset_number from irregular_assets)
        and status not in ('invalid', 'rolled_up', 'off_hours')
        and (observed_at is null or observed_at <= {{ nextbar.now() }})
    group by asset_number, bar_date, day_number, observed_at
),

counted as (
    select
        *,
        count(*) over so_far as save_number,
        max(case when is_finished then day_number end) over before_this as last_finished_day,
        max(case when is_days_own then day_number end) over before_this as last_seen_day
    from saves
    window
        so_far as ({{ in_order }} rows unbounded preceding),
        before_this as ({{ in_order }} rows between unbounded preceding and 1 preceding)
)

select
    asset_number,
    cast(save_number as integer) as save_number,
    day_number,
    close,
    is_finished and coalesce(last_finished_day, 0) < day_number as is_first_finished,
    is_days_own and not is_real and coalesce(last_seen_day, 0) < day_number as is_early_snapshot
from counted
