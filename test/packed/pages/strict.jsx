import 'multiplane/csp';
import './plain.jsx';
