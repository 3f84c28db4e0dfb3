"""Anderson's rational model of categorisation, for items with discrete features."""
