-- Which instrument each spelling in the inputs means.
with bars as (
    select * from {{ ref('nextbar', 'int_nextbar__bar_rows') }}
    where asset is not null
),

renames as (
    select
        upper(asset) as old_symbol,
        min(upper(new_symbol)) as new_symbol,
        min(new_symbol) as new_spelling,
        min(action_date) as renamed_on
    from {{ ref('nextbar', 'stg_nextbar__actions') }}
    where action = 'rename' and unreadable is null and upper(asset) <> upper(new_symbol)
    group by upper(asset)
),

bar_spellings as (
    select
        asset as spelling,
        max(bar_date) as last_bar_date
    from bars
    group by asset
),

bar_symbols as (
    select
        upper(spelling) as symbol,
        count(*) as n_spellings,
        max(last_bar_date) as last_bar_date
    from bar_spellings
    group by upper(spelling)
),

shared_days as (
    select
        upper(asset) as symbol,
        {{ nextbar.is_same_price('min(close)', 'max(close)') }} = false as has_two_prices
    from bars
    where
        asset in (
            select bar_spellings.spelling
            from bar_spellings
            inner join bar_symbols on upper(bar_spellings.spelling) = bar_symbols.symbol
            where bar_symbols.n_spellings > 1
        )
    group by upper(asset), bar_date_at
    having count(distinct asset) > 1 and bar_date_at is not null
),

-- BCPC is a share and BCpC a preferred: they trade on the same days at different prices.
cased_symbols as (
    select symbol
    from shared_days
    group by symbol
    having count(*) > 1 and {{ nextbar.is_most('count(*) filter (where has_two_prices)', 'count(*)') }}
),

padded_symbols as (
    select
        {{ nextbar.without('symbol', '^0+') }} as digits,
        min(symbol) as symbol
    from bar_symbols
    where {{ nextbar.matches('symbol', '[0-9]+') }}
    group by {{ nextbar.without('symbol', '^0+') }}
    having count(*) = 1
),

log_spellings as (
    select distinct asset as spelling from {{ ref('nextbar', 'stg_nextbar__predictions') }}
    where asset is not null
),

spellings as (
    select spelling from bar_spellings
    union distinct
    select spelling from log_spellings
    union distinct
    select new_spelling as spelling from renames
),

matched as (
    select
        spellings.spelling,
        bar_symbols.last_bar_date,
        case
            when cased_symbols.symbol is not null then 'case'
            when bar_symbols.symbol is null and padded_symbols.symbol is not null then 'zeros'
            when bar_symbols.symbol is null and pairs.symbol is not null then 'slash'
        end as match_rule,
        case
            when cased_symbols.symbol is not null then spellings.spelling
            else coalesce(bar_symbols.symbol, padded_symbols.symbol, pairs.symbol, upper(spellings.spelling))
        end as own_symbol
    from spellings
    left join bar_symbols on upper(spellings.spelling) = bar_symbols.symbol
    left join cased_symbols on upper(spellings.spelling) = cased_symbols.symbol
    left join padded_symbols on {{ nextbar.without('spellings.spelling', '^0+') }} = padded_symbols.digits
    -- ccxt and FreqAI write BTC/USDT where the exchange's own files have BTCUSDT.
    left join bar_symbols as pairs
        on
            replace(upper(spellings.spelling), '/', '') = pairs.symbol
            and {{ nextbar.matches('upper(spellings.spelling)', '[A-Z0-9]{2,}/[A-Z]{3,}') }}
),

followed as (
    select
        matched.spelling,
        matched.own_symbol,
        coalesce(third.new_symbol, second.new_symbol, renames.new_symbol, matched.own_symbol) as symbol,
        case when renames.old_symbol is not null then 'rename' else matched.match_rule end as match_rule,
        -- The old symbol follows the new one, unless it goes on to have bars of its own.
        case when matched.last_bar_date >= renames.renamed_on then renames.renamed_on end as reused_on
    from matched
    left join renames on matched.own_symbol = renames.old_symbol
    left join renames as second on renames.new_symbol = second.old_symbol and renames.renamed_on < second.renamed_on
    left join renames as third on second.new_symbol = third.old_symbol and second.renamed_on < third.renamed_on
),

-- Capitals sort first, so they are the spelling that the marts show.
instruments as (
    select
        own_symbol as symbol,
        min({{ nextbar.by_code_point('spelling') }}) as asset
    from followed
    where
        upper(spelling) = upper(own_symbol)
        and (reused_on is not null or own_symbol in (select targets.symbol from followed as targets))
    group by own_symbol
),

numbered as (
    select
        *,
        cast(row_number() over (order by asset) as integer) as asset_number
    from instruments
)

select
    followed.spelling,
    followed.match_rule,
    numbered.asset_number,
    numbered.asset,
    followed.reused_on,
    later.asset_number as later_asset_number,
    later.asset as later_asset,
    log_spellings.spelling is not null as is_in_log,
    bar_spellings.spelling is not null as is_in_bars
from followed
inner join numbered on followed.symbol = numbered.symbol
left join numbered as later on followed.own_symbol = later.symbol and followed.reused_on is not null
left join log_spellings on followed.spelling = log_spellings.spelling
left join bar_spellings on followed.spelling = bar_spellings.spelling
