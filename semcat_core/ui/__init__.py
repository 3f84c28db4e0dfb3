"""The Streamlit side: page shell, state, forms, player and live chart."""
