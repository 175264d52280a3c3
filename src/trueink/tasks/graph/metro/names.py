"""Names for stations. A dense map has room only for short ones."""

_SHORT = """
    Ash Elm Oak Fir Yew Bay Fen Lea Spa Zoo Inn Tor Ivy Rye Fox Elk Owl Gap Arch Bank Barn Bell Cape City Clay Cove
    Dale Dell Dock Dune Edge Fair Farm Fern Ford Fort Gate Glen Hall Hill Holt Isle Keep Kiln Lake Lane Lark Lido Lime
    Lock Mall Mill Mint Moat Moor Moss Park Peak Pier Pine Pond Pool Port Post Quay Reed Reef Rise Rock Rose Salt Sand
    Silk Swan Tarn Toll Vale View Vine Wall Weir Well Wood Yard Cliff Field Hart Hive Iris Iron Jade Lily Loft Mast
    Nest Opal Oval Palm Pass Pear Plum Ring Ruby Sail Seal Star Teal Tide Wren Bird Coal Corn Crab Crow Deer Dove Flax
    Gull Hare Kite Leaf Lion Rail Rope Sage Tile
"""
_LONG = """
    Abbey Academy Airport Arena Avenue Barracks Bazaar Beacon Brewery Bridge Campus Canal Castle Cedar Chapel Circus
    Citadel Clinic College Common Copse Cottage Court Crescent Depot Estuary Ferry Forest Forge Foundry Fountain
    Gallery Garden Granary Grove Harbour Heath Heights Hollow Hospital Island Jetty Lagoon Library Lodge Manor Marina
    Market Meadow Museum Oasis Opera Orchard Palace Parade Pavilion Plaza Priory Quarry Ridge River School Spring
    Square Stables Stadium Studio Summit Tannery Temple Terrace Theatre Tower Valley Viaduct Village Wharf Willow
    Windmill
"""
SHORT_NAMES, LONG_NAMES = _SHORT.split(), _LONG.split()
